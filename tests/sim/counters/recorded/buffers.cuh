// What the recorded programs share: zeroed device buffers and a thread's place in the grid.
#pragma once

#include <cuda_runtime.h>

__device__ inline int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Holds elements of any type, so that one buffer serves every kernel.
class Buffer {
 public:
  Buffer() {
    cudaMalloc(&data_, bytes);
    cudaMemset(data_, 0, bytes);
  }
  ~Buffer() { cudaFree(data_); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  template <typename T = float>
  T* as() const {
    return static_cast<T*>(data_);
  }

 private:
  static constexpr size_t bytes = 1 << 20;
  void* data_ = nullptr;
};
