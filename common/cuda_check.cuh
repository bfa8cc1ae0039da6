// CUDA_CHECK(call) stops the program, and says where and why, if a CUDA call fails.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#include "exit_status.hpp"

inline void check_cuda(cudaError_t error, const char* expression, const char* file, int line) {
  if (error == cudaSuccess) return;
  std::fflush(stdout);  // so that what was printed before the error appears before it
  std::fprintf(stderr, "%s:%d: error: %s failed with %s: %s\n", file, line, expression,
               cudaGetErrorName(error), cudaGetErrorString(error));
  std::exit(exit_wrong);
}

// The macro only adds what a function cannot know: the text of the call and where it stands.
#define CUDA_CHECK(...) check_cuda((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
