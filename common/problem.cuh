// The two arguments that the stages share, checked against what this machine can do.
#pragma once

#include <cuda_runtime.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

#include "arguments.hpp"
#include "cuda_check.cuh"
#include "device.cuh"

constexpr Option length_option{"--length", "elements in each vector"};
constexpr Option block_option{"--block", "threads in each block"};

struct Problem {
  std::size_t length;
  unsigned block_size;
};

// The memory that a program needs for one element, all its vectors together.
struct BytesPerElement {
  std::size_t device;
  std::size_t host;
};

// The most elements for which both the card and the host have room.
inline std::size_t longest_length(BytesPerElement needed) {
  std::size_t device_free = 0;
  std::size_t device_total = 0;
  CUDA_CHECK(cudaMemGetInfo(&device_free, &device_total));
  const auto host_total = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  // The driver and the operating system need some of each for themselves.
  return std::min(device_free / 10 * 9 / needed.device, host_total / 4 * 3 / needed.host);
}

// The same, if one grid must also have a thread for each element.
inline std::size_t longest_problem(const cudaDeviceProp& device, BytesPerElement needed,
                                   unsigned block_size) {
  const auto most_blocks = static_cast<std::size_t>(device.maxGridSize[0]);
  return std::min(longest_length(needed), most_blocks * block_size);
}

inline unsigned read_block_size(const Arguments& arguments, const cudaDeviceProp& device) {
  const auto most = static_cast<std::size_t>(device.maxThreadsPerBlock);
  return static_cast<unsigned>(arguments.number(block_option.name, 256, 1, most));
}

// The default lengths are primes, so that no block size divides them and hides a missing guard.
inline Problem read_problem(const Arguments& arguments, const cudaDeviceProp& device,
                            BytesPerElement needed, std::size_t default_gpu_length = 16'777'259) {
  const unsigned block_size = read_block_size(arguments, device);
  const std::size_t longest = longest_problem(device, needed, block_size);
  const std::size_t usual = is_simulator(device) ? 10'007 : default_gpu_length;
  return {arguments.number(length_option.name, std::min(usual, longest), 0, longest), block_size};
}
