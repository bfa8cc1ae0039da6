// Splits an array into the part that wide loads can read and the few elements at its two ends.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

// The array is `head` loose elements, then `packs` packs, then the other loose elements.
struct Split {
  std::size_t head;
  std::size_t packs;
  std::size_t packed;  // the elements in all the packs
  std::size_t loose;   // the elements at both ends

  // Where in the array the i-th loose element is.
  __host__ __device__ std::size_t loose_index(std::size_t i) const {
    return i < head ? i : i + packed;
  }
};

// How many bytes `pointer` lies past a multiple of `boundary`.
inline std::size_t misalignment(const void* pointer, std::size_t boundary) {
  return reinterpret_cast<std::uintptr_t>(pointer) % boundary;
}

// A pack only has to start at a multiple of its size. Starting the first at a multiple of 256
// bytes also keeps each warp's request from straddling more sectors than it needs.
template <typename Pack, typename T>
Split split_into(const T* data, std::size_t n) {
  constexpr std::size_t boundary = 256;
  constexpr std::size_t pack_length = sizeof(Pack) / sizeof(T);
  const std::size_t bytes_to_boundary = (boundary - misalignment(data, boundary)) % boundary;
  const std::size_t head = std::min(n, bytes_to_boundary / sizeof(T));
  const std::size_t packs = (n - head) / pack_length;
  return {head, packs, packs * pack_length, n - packs * pack_length};
}
