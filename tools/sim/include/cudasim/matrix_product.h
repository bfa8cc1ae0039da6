// How the lanes of a warp share the matrices of a tensor core's product, d = a b + c.
//
// A matrix is made of tiles. In each, four neighbouring lanes hold a row of a or c, or a column of
// b. This is the layout of PTX's mma, and of WMMA's fragments on Ampere.
#pragma once

#include "qualifiers.h"

namespace cudasim {

enum class MatrixElement : unsigned {
  int8,
  uint8,
  float16,
  bfloat16,
  tf32,
  float32,
  int32,
  float64
};

__host__ __device__ constexpr unsigned bytes_of(MatrixElement element) {
  if (element <= MatrixElement::uint8) return 1;
  return element <= MatrixElement::bfloat16 ? 2 : element == MatrixElement::float64 ? 8 : 4;
}

// a has m rows and k columns, and b has k rows and n columns.
struct MatrixShape {
  unsigned m, n, k;
};

enum class MatrixRole { a, b, c };

struct MatrixPlace {
  unsigned row, column;
};

// How many of a lane's elements lie next to each other in the matrix.
__host__ __device__ constexpr unsigned run_length(MatrixRole role, MatrixElement element) {
  return role == MatrixRole::c ? 2 : bytes_of(element) < 4 ? 4 / bytes_of(element) : 1;
}

// Where a lane's element lies. The tiles follow each other down the columns.
__host__ __device__ constexpr MatrixPlace place_in_matrix(MatrixRole role, MatrixShape shape,
                                                          unsigned run, unsigned lane,
                                                          unsigned index) {
  const unsigned tile = index / run;
  const unsigned along = lane % 4 * run + index % run;
  if (role == MatrixRole::b) {
    const unsigned tiles_down = shape.k / (4 * run);
    return {tile % tiles_down * 4 * run + along, tile / tiles_down * 8 + lane / 4};
  }
  const unsigned tiles_down = shape.m / 8;
  return {tile % tiles_down * 8 + lane / 4, tile / tiles_down * 4 * run + along};
}

// One lane's elements of one matrix.
struct MatrixShare {
  MatrixElement element;
  const void* data;
};

// Each lane brings the address of one to a Wait::matrix_product, in the place of a value and a
// source.
struct MatrixProduct {
  MatrixShape shape;
  MatrixShare d, a, b, c;
};

// ldmatrix loads up to four matrices of 8 rows, each of 8 elements of 16 bits.
constexpr unsigned matrix_rows = 8, matrix_row_bytes = 16, most_matrices = 4;

// Likewise for a Wait::matrix_rows. Lanes 8m to 8m + 7 bring the rows of matrix m. Of each matrix,
// a lane gets two neighbours in a row or, when transposing, in a column.
struct MatrixRow {
  unsigned short elements[matrix_row_bytes / 2];
  void* pairs;
  unsigned matrices;
  unsigned transposes;
};

}  // namespace cudasim

// The simulator's compiler replaces these three: see compiler/device/tensor_calls.hpp.
extern "C" {

__device__ void cudasim_multiply(unsigned m, unsigned n, unsigned k, cudasim::MatrixElement,
                                 void* d, cudasim::MatrixElement, const void* a,
                                 cudasim::MatrixElement, const void* b, cudasim::MatrixElement,
                                 const void* c);
__device__ void cudasim_ldmatrix(void* pairs, const void* row, unsigned matrices,
                                 unsigned transposes);
__device__ bool cudasim_is_surely_shared(const void* pointer);
}
