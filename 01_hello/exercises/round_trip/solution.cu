#include <cstddef>

constexpr unsigned block_size = 256;

__global__ void convert(const float* celsius, float* fahrenheit) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  fahrenheit[i] = 1.8F * celsius[i] + 32;
}

// celsius and fahrenheit point to n floats each, in host memory.
void to_fahrenheit(const float* celsius, float* fahrenheit, unsigned n) {
  const std::size_t bytes = n * sizeof(float);
  float* device_in = nullptr;
  float* device_out = nullptr;
  cudaMalloc(&device_in, bytes);
  cudaMalloc(&device_out, bytes);

  // Only the input goes up and only the output comes down. The destination always stands first.
  cudaMemcpy(device_in, celsius, bytes, cudaMemcpyHostToDevice);
  convert<<<n / block_size, block_size>>>(device_in, device_out);
  // This copy waits for the kernel, so there is no need for cudaDeviceSynchronize.
  cudaMemcpy(fahrenheit, device_out, bytes, cudaMemcpyDeviceToHost);

  cudaFree(device_in);
  cudaFree(device_out);
}
