// Times GPU work with the GPU's own clock.
#pragma once

#include <cuda_runtime.h>

#include "cuda_check.cuh"

// Calls work(), waits for what it queued, and returns the milliseconds that this took. The events
// are in the default stream, so they also enclose work in streams made by cudaStreamCreate.
template <typename Work>
float time_ms(const Work& work) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  CUDA_CHECK(cudaEventCreate(&start));
  CUDA_CHECK(cudaEventCreate(&stop));

  CUDA_CHECK(cudaEventRecord(start));
  work();
  CUDA_CHECK(cudaEventRecord(stop));
  CUDA_CHECK(cudaEventSynchronize(stop));

  float milliseconds = 0;
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  CUDA_CHECK(cudaEventDestroy(start));
  CUDA_CHECK(cudaEventDestroy(stop));
  return milliseconds;
}
