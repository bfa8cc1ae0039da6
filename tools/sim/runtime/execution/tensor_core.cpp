#include "execution/tensor_core.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

#include "base/findings.hpp"
#include "cudasim/matrix_product.h"
#include "cudasim/narrow_format.h"
#include "memory/pages.hpp"

namespace cudasim {
namespace {

constexpr unsigned longest_side = 32;

// Sums are taken in doubles and rounded once. A GPU's can differ in their last digits.
using WideMatrix = std::array<std::array<double, longest_side>, longest_side>;

template <typename T>
T& element_at(const MatrixShare& share, unsigned index) {
  return static_cast<T*>(const_cast<void*>(share.data))[index];
}

double read_element(const MatrixShare& share, unsigned index) {
  switch (share.element) {
    case MatrixElement::int8:
      return element_at<std::int8_t>(share, index);
    case MatrixElement::uint8:
      return element_at<std::uint8_t>(share, index);
    case MatrixElement::float16:
      return HalfFormat::widen(element_at<std::uint16_t>(share, index));
    case MatrixElement::bfloat16:
      return BFloat16Format::widen(element_at<std::uint16_t>(share, index));
    case MatrixElement::tf32:
      return from_bits<float>(element_at<std::uint32_t>(share, index) & 0xffffe000);
    case MatrixElement::float32:
      return element_at<float>(share, index);
    case MatrixElement::int32:
      return element_at<std::int32_t>(share, index);
    default:
      return element_at<double>(share, index);
  }
}

void write_element(const MatrixShare& share, unsigned index, double value) {
  if (share.element == MatrixElement::float16) {
    element_at<std::uint16_t>(share, index) = HalfFormat::narrow(value);
  } else if (share.element == MatrixElement::int32) {
    element_at<std::uint32_t>(share, index) = static_cast<std::int64_t>(value);
  } else if (share.element == MatrixElement::float32) {
    element_at<float>(share, index) = static_cast<float>(value);
  } else {
    element_at<double>(share, index) = value;
  }
}

void report_incomplete_warp(unsigned warp, Lanes present) {
  report(FindingKind::warp_mask, calling_site(), [&] {
    return Explanation{
        fmt::format("a tensor core needs all 32 lanes of the warp, and only {} come here",
                    __builtin_popcount(present)),
        {describe_position(lowest_thread(warp, present))},
        "Make the block a multiple of 32 threads, and let only whole warps leave early."};
  });
}

template <typename T>
const T& brought_by(const Block& block, unsigned thread) {
  return *pointer_at<T>(std::uintptr_t{block.source[thread]} << 32 | block.value[thread]);
}

}  // namespace

void share_out_rows(const Block& block, unsigned warp, Lanes present) {
  if (present != ~Lanes{0} && this_block().is_watched) report_incomplete_warp(warp, present);
  const auto element = [&](unsigned lane, unsigned column) -> std::uint32_t {
    const unsigned thread = warp * limits::warp_size + lane;
    return (present & lane_bit(thread)) != 0 ? brought_by<MatrixRow>(block, thread).elements[column]
                                             : 0;
  };
  for_each_thread(warp, present, [&](unsigned thread) {
    const auto& own = brought_by<MatrixRow>(block, thread);
    const unsigned line = thread % limits::warp_size / 4, along = thread % 4 * 2;
    for (std::size_t matrix = 0; matrix < own.matrices; ++matrix) {
      const unsigned top = matrix * matrix_rows;
      const std::uint32_t pair =
          own.transposes != 0 ? element(top + along, line) | element(top + along + 1, line) << 16
                              : element(top + line, along) | element(top + line, along + 1) << 16;
      std::memcpy(static_cast<char*>(own.pairs) + matrix * sizeof pair, &pair, sizeof pair);
    }
  });
}

void multiply_matrices(const Block& block, unsigned warp, Lanes present) {
  const auto product_of = [&](unsigned thread) -> const MatrixProduct& {
    return brought_by<MatrixProduct>(block, thread);
  };
  const MatrixShape shape = product_of(lowest_thread(warp, present)).shape;
  if (running.observer != nullptr)
    running.observer->multiplied(*cudasim_call_site,
                                 std::uint64_t{2} * shape.m * shape.n * shape.k);
  WideMatrix a, b, c;
  if (present != ~Lanes{0}) {
    if (this_block().is_watched) report_incomplete_warp(warp, present);
    a = b = c = {};
  }
  const auto for_each_element = [&](MatrixShare MatrixProduct::*matrix, MatrixRole role,
                                    unsigned count, const auto& visit) {
    for_each_thread(warp, present, [&](unsigned thread) {
      const MatrixShare& share = product_of(thread).*matrix;
      const unsigned run = run_length(role, share.element);
      for (unsigned index = 0; index < count / limits::warp_size; ++index)
        visit(share, index, place_in_matrix(role, shape, run, thread % limits::warp_size, index));
    });
  };
  const auto into = [](WideMatrix& matrix) {
    return [&matrix](const MatrixShare& share, unsigned index, MatrixPlace place) {
      matrix[place.row][place.column] = read_element(share, index);
    };
  };
  for_each_element(&MatrixProduct::a, MatrixRole::a, shape.m * shape.k, into(a));
  for_each_element(&MatrixProduct::b, MatrixRole::b, shape.k * shape.n, into(b));
  for_each_element(&MatrixProduct::c, MatrixRole::c, shape.m * shape.n, into(c));
  for (unsigned row = 0; row < shape.m; ++row) {
    for (unsigned inner = 0; inner < shape.k; ++inner) {
      for (unsigned column = 0; column < shape.n; ++column)
        c[row][column] += a[row][inner] * b[inner][column];
    }
  }
  for_each_element(&MatrixProduct::d, MatrixRole::c, shape.m * shape.n,
                   [&](const MatrixShare& share, unsigned index, MatrixPlace place) {
                     write_element(share, index, c[place.row][place.column]);
                   });
}

}  // namespace cudasim
