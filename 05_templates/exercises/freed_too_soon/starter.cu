#include <cstddef>
#include <vector>

#include "buffer.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void multiply(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] * b[i];
}

// TODO: Keep the inputs on the device for as long as the kernel needs them.
std::vector<float> line_totals(const std::vector<float>& prices,
                               const std::vector<float>& quantities) {
  const std::size_t n = prices.size();
  DeviceBuffer<float> totals(n);
  const float* device_prices = to_device(prices).data();
  const float* device_quantities = to_device(quantities).data();

  multiply<<<blocks_for(n, block_size), block_size>>>(device_prices, device_quantities,
                                                      totals.data(), n);
  CUDA_CHECK(cudaGetLastError());
  return to_host(totals);
}
