#include <cstddef>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;

// The operation comes by value, so that the launch copies it to the GPU with all that it holds. A
// reference would be a pointer to the host's object. Its type tells the compiler which code to
// call, so this is as fast as a kernel written for the one job.
template <typename In, typename Out, typename Operation>
__global__ void apply_kernel(const In* in, Out* out, std::size_t n, Operation operation) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = operation(in[i]);
}

// in and out point to n elements each, in device memory.
template <typename In, typename Out, typename Operation>
void apply_to_each(const In* in, Out* out, std::size_t n, const Operation& operation) {
  apply_kernel<<<blocks_for(n, block_size), block_size>>>(in, out, n, operation);
  CUDA_CHECK(cudaGetLastError());
}
