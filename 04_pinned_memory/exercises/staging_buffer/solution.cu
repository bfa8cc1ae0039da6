#include <algorithm>
#include <cstddef>

#include "cuda_check.cuh"

// values is pageable, staging is pinned, and device is on the device.
void upload(const float* values, float* device, std::size_t n, float* staging,
            std::size_t staging_length, cudaStream_t stream) {
  for (std::size_t first = 0; first < n; first += staging_length) {
    const std::size_t length = std::min(staging_length, n - first);
    std::copy_n(values + first, length, staging);
    CUDA_CHECK(cudaMemcpyAsync(device + first, staging, length * sizeof(float),
                               cudaMemcpyHostToDevice, stream));
    // The copy reads its source when its turn comes, not when it is queued. Until it is over,
    // neither the next piece nor the caller may write there.
    CUDA_CHECK(cudaStreamSynchronize(stream));
  }
}
