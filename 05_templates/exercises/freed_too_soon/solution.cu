#include <cstddef>
#include <vector>

#include "buffer.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

__global__ void multiply(const float* a, const float* b, float* out, std::size_t n) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = a[i] * b[i];
}

std::vector<float> line_totals(const std::vector<float>& prices,
                               const std::vector<float>& quantities) {
  const std::size_t n = prices.size();
  DeviceBuffer<float> totals(n);
  // A buffer with no name dies at the end of its statement, and a pointer from data() does not keep
  // it alive. These two live until the function returns.
  const DeviceBuffer<float> device_prices = to_device(prices);
  const DeviceBuffer<float> device_quantities = to_device(quantities);

  multiply<<<blocks_for(n, block_size), block_size>>>(device_prices.data(),
                                                      device_quantities.data(), totals.data(), n);
  CUDA_CHECK(cudaGetLastError());
  return to_host(totals);
}
