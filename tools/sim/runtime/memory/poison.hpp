// Marks memory that the host can reach and nothing has written. Library code writes such memory
// unseen, so a bit for each byte would raise false alarms where a telltale value does not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "memory/pages.hpp"

namespace cudasim {

constexpr std::uint32_t poison_word = 0x7ffac3a5;  // NaN as a float and, twice over, as a double

inline void poison(std::uintptr_t begin, std::size_t bytes) {
  constexpr std::size_t word = sizeof poison_word;
  for (std::uintptr_t at = (begin + word - 1) / word * word; at + word <= begin + bytes;
       at += word) {
    std::memcpy(pointer_at(at), &poison_word, word);
  }
}

inline bool is_poisoned(std::uintptr_t begin, std::size_t bytes) {
  constexpr std::size_t word = sizeof poison_word;
  for (std::uintptr_t at = begin / word * word; at < begin + bytes; at += word) {
    if (std::memcmp(pointer_at(at), &poison_word, word) != 0) return false;
  }
  return true;
}

}  // namespace cudasim
