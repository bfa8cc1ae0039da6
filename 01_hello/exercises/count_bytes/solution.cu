#include <cstddef>
#include <cstdint>

constexpr unsigned block_size = 256;

__global__ void normalise(const std::int16_t* samples, float* levels) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  levels[i] = samples[i] / 32768.0F;
}

// samples and levels point to n elements each, in host memory.
void to_levels(const std::int16_t* samples, float* levels, unsigned n) {
  // cudaMalloc and cudaMemcpy know nothing of types, so they count bytes. The two arrays have the
  // same length but not the same size.
  const std::size_t sample_bytes = n * sizeof(std::int16_t);
  const std::size_t level_bytes = n * sizeof(float);

  std::int16_t* device_samples = nullptr;
  float* device_levels = nullptr;
  cudaMalloc(&device_samples, sample_bytes);
  cudaMalloc(&device_levels, level_bytes);

  cudaMemcpy(device_samples, samples, sample_bytes, cudaMemcpyHostToDevice);
  normalise<<<n / block_size, block_size>>>(device_samples, device_levels);
  cudaMemcpy(levels, device_levels, level_bytes, cudaMemcpyDeviceToHost);

  cudaFree(device_samples);
  cudaFree(device_levels);
}
