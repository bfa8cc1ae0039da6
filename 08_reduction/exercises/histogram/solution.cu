#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "cuda_check.cuh"
#include "grid.cuh"

constexpr unsigned block_size = 256;
constexpr unsigned levels = 256;

// A block pays an atomic for each level at its end, so it must count far more pixels than that.
constexpr unsigned pixels_per_block = 16 * block_size;
constexpr unsigned most_blocks = 1024;

__global__ void histogram_kernel(const std::uint8_t* pixels, std::size_t n, unsigned* bins) {
  __shared__ unsigned counts[levels];
  for (unsigned v = threadIdx.x; v < levels; v += blockDim.x) counts[v] = 0;
  __syncthreads();  // nobody counts in a bin that is yet to be cleared

  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  // The block's threads still share these bins, so this too must be atomic.
  for (std::size_t i = thread; i < n; i += threads) atomicAdd(&counts[pixels[i]], 1U);
  __syncthreads();  // nobody hands on a bin that is still growing

  for (unsigned v = threadIdx.x; v < levels; v += blockDim.x) {
    if (counts[v] > 0) atomicAdd(&bins[v], counts[v]);
  }
}

// pixels points to n bytes and bins to 256 counters, in device memory.
void histogram(const std::uint8_t* pixels, std::size_t n, unsigned* bins) {
  // The kernel cannot do this: one block might clear what another has already added.
  CUDA_CHECK(cudaMemset(bins, 0, levels * sizeof(unsigned)));
  const unsigned blocks = std::min(blocks_for(n, pixels_per_block), most_blocks);
  histogram_kernel<<<blocks, block_size>>>(pixels, n, bins);
}
