#include <cstddef>
#include <cstdint>

constexpr unsigned block_size = 256;

__global__ void normalise(const std::int16_t* samples, float* levels) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  levels[i] = samples[i] / 32768.0F;
}

// samples and levels point to n elements each, in host memory.
// TODO: Make all n results arrive.
void to_levels(const std::int16_t* samples, float* levels, unsigned n) {
  std::int16_t* device_samples = nullptr;
  float* device_levels = nullptr;
  cudaMalloc(&device_samples, n);
  cudaMalloc(&device_levels, n);

  cudaMemcpy(device_samples, samples, n, cudaMemcpyHostToDevice);
  normalise<<<n / block_size, block_size>>>(device_samples, device_levels);
  cudaMemcpy(levels, device_levels, n, cudaMemcpyDeviceToHost);

  cudaFree(device_samples);
  cudaFree(device_levels);
}
