// Numbers of 16 bits: converting them on the host, and moving eight at a time.
#pragma once

#include <cuda_fp16.h>

#include <cstring>
#include <vector>

constexpr unsigned chunk_length = 8;

// 16 bytes, which is the most that a thread moves with one instruction.
struct alignas(16) Chunk {
  half2 pairs[chunk_length / 2];
};

// Chunks are loaded as a uint4, or the compiler would load each pair by itself.
__device__ inline Chunk as_chunk(uint4 bits) {
  Chunk chunk;
  memcpy(static_cast<void*>(&chunk), &bits, sizeof chunk);
  return chunk;
}

__device__ inline Chunk load_chunk(const half* source) {
  return as_chunk(*reinterpret_cast<const uint4*>(source));
}

// The same, but the caches are told to drop it first, as it will not be wanted again soon.
__device__ inline Chunk load_chunk_once(const half* source) {
  return as_chunk(__ldcs(reinterpret_cast<const uint4*>(source)));
}

// Rounding to a half changes a number by at most this share, unless it is below 2^-14.
constexpr double half_rounding = 0x1p-11;

inline std::vector<half> to_halves(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

inline std::vector<float> to_floats(const std::vector<half>& values) {
  return {values.begin(), values.end()};
}
