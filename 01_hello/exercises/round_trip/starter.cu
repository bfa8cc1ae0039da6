#include <cstddef>

constexpr unsigned block_size = 256;

__global__ void convert(const float* celsius, float* fahrenheit) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  fahrenheit[i] = 1.8F * celsius[i] + 32;
}

// celsius and fahrenheit point to n floats each, in host memory.
void to_fahrenheit(const float* celsius, float* fahrenheit, unsigned n) {
  // TODO: Take the readings to the device, convert them there, and bring the results back.
}
