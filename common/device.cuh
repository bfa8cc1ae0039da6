// Finds out whether there is a GPU to run on, and what it is.
#pragma once

#include <cuda_runtime.h>

#include <string>
#include <string_view>

#include "cuda_check.cuh"
#include "exit_status.hpp"

inline std::string why_unusable(cudaError_t error) {
  switch (error) {
    case cudaErrorNoDevice:
      return "no NVIDIA card is visible";
    case cudaErrorInsufficientDriver:
      return "the NVIDIA driver is missing, or older than the CUDA toolkit";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
      return "this program was not built for this card (give nvcc -arch=native)";
    default:
      return cudaGetErrorString(error);
  }
}

// Never launched. It is a template so that several files of one program may include it.
template <typename = void>
__global__ void probe_kernel() {}

// cudaSuccess if there is a driver, a card, and code in this program that the card can run.
inline cudaError_t probe_gpu() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error != cudaSuccess) return error;
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, probe_kernel<void>);
}

// Returns the description of the GPU, or ends the program if there is none that it can use.
inline cudaDeviceProp require_gpu() {
  const cudaError_t error = probe_gpu();
  if (error != cudaSuccess) {
    cannot_run("no usable GPU: " + why_unusable(error) +
               ". Try ./lab doctor, or ./lab run --sim, which needs no GPU.");
  }
  int ordinal = 0;
  CUDA_CHECK(cudaGetDevice(&ordinal));
  cudaDeviceProp device{};
  CUDA_CHECK(cudaGetDeviceProperties(&device, ordinal));
  return device;
}

// The simulator is slow and its clock is the CPU's: on it, use little data and report no speed.
inline bool is_simulator(const cudaDeviceProp& device) {
  return std::string_view(device.name) == "CUDA Lab simulator";
}
