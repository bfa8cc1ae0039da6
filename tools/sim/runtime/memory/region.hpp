// The bytes that a copy or memset covers: equal rows, a pitch apart. A plain copy is one row.
#pragma once

#include <cstddef>

namespace cudasim {

struct Region {
  std::size_t offset;
  std::size_t width;
  std::size_t pitch;
  std::size_t rows;

  static Region row(std::size_t offset, std::size_t bytes) { return {offset, bytes, bytes, 1}; }

  std::size_t row_offset(std::size_t index) const { return offset + index * pitch; }
  std::size_t end() const { return row_offset(rows - 1) + width; }

  bool overlaps(std::size_t begin, std::size_t bytes) const {
    if (begin >= end()) return false;
    const std::size_t first_row_to_end_later =
        begin < offset + width ? 0 : (begin - offset - width) / pitch + 1;
    return row_offset(first_row_to_end_later) < begin + bytes;
  }

  bool overlaps(const Region& other) const {
    for (std::size_t index = 0; index < other.rows; ++index) {
      if (overlaps(other.row_offset(index), other.width)) return true;
    }
    return false;
  }

  bool operator==(const Region& other) const {
    return offset == other.offset && width == other.width && pitch == other.pitch &&
           rows == other.rows;
  }
};

}  // namespace cudasim
