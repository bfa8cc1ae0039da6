// WMMA: matrix products on tensor cores, by a whole warp. The lanes load and store with
// ordinary accesses, so all checks apply, and with the same widths as nvcc's code.
#pragma once
#pragma GCC system_header

#include "cuda_bf16.h"
#include "cudasim/matrix_product.h"

#if defined(__CUDACC__)

#include <type_traits>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

CUDASIM_DEVICE_FUNCTION float __float_to_tf32(float x) {
  return __uint_as_float(isfinite(x) ? (__float_as_uint(x) + 0x1000) & 0xffffe000
                                     : __float_as_uint(x));
}

}  // namespace nvcuda::wmma

namespace cudasim {

template <typename T>
constexpr MatrixElement matrix_element =
    std::is_same_v<T, __half>                          ? MatrixElement::float16
    : std::is_same_v<T, __nv_bfloat16>                 ? MatrixElement::bfloat16
    : std::is_same_v<T, nvcuda::wmma::precision::tf32> ? MatrixElement::tf32
    : std::is_same_v<T, float>                         ? MatrixElement::float32
    : std::is_same_v<T, double>                        ? MatrixElement::float64
    : std::is_same_v<T, int>                           ? MatrixElement::int32
    : std::is_same_v<T, unsigned char>                 ? MatrixElement::uint8
                                                       : MatrixElement::int8;

__host__ __device__ constexpr bool tensor_cores_have(MatrixRole role, MatrixElement element,
                                                     MatrixShape shape) {
  const bool is_usual = shape.k == 16 && shape.m * shape.n == 256 && shape.m >= 8 && shape.n >= 8;
  const bool is_tf32s = shape.m == 16 && shape.n == 16 && shape.k == 8;
  if (element == MatrixElement::float64) return shape.m == 8 && shape.n == 8 && shape.k == 4;
  if (role != MatrixRole::c)
    return element == MatrixElement::tf32 ? is_tf32s : is_usual && bytes_of(element) < 4;
  if (element == MatrixElement::float32) return is_usual || is_tf32s;
  return is_usual && (element == MatrixElement::float16 || element == MatrixElement::int32);
}

CUDASIM_DEVICE_FUNCTION void meet_in_step() { cudasim_wait(Wait::in_step, ~0U, 0, 0); }

// Two neighbouring sums of a row, which move together.
template <typename T>
struct alignas(2 * sizeof(T)) SumPair {
  T first, second;
};

}  // namespace cudasim

namespace nvcuda::wmma {

template <typename Use, int m, int n, int k, typename T, typename Layout = void>
struct fragment {
  static constexpr cudasim::MatrixRole role = std::is_same_v<Use, matrix_a> ? cudasim::MatrixRole::a
                                              : std::is_same_v<Use, matrix_b>
                                                  ? cudasim::MatrixRole::b
                                                  : cudasim::MatrixRole::c;
  static constexpr cudasim::MatrixElement element = cudasim::matrix_element<T>;
  static constexpr bool is_input = role != cudasim::MatrixRole::c;
  static_assert(cudasim::tensor_cores_have(role, element, {m, n, k}),
                "tensor cores have no fragment of this shape and type; 16, 16, 16 takes half, and "
                "adds up in float");
  static_assert(
      std::is_void_v<Layout> != is_input,
      "matrix_a and matrix_b need row_major or col_major, and an accumulator takes neither");
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
  static_assert(element != cudasim::MatrixElement::bfloat16 &&
                    element != cudasim::MatrixElement::tf32 &&
                    element != cudasim::MatrixElement::float64,
                "a fragment of this type needs compute capability 8.0");
#endif

  using element_type = T;
  using storage_element_type =
      std::conditional_t<element == cudasim::MatrixElement::tf32, float, T>;
  static constexpr int different_elements =
      (role == cudasim::MatrixRole::b ? k : m) * (role == cudasim::MatrixRole::a ? k : n) / 32;
  // An input of halves holds its elements several times over.
  static constexpr int num_elements =
      is_input && element == cudasim::MatrixElement::float16 ? 16 : different_elements;
  static constexpr int num_storage_elements = num_elements;
  static constexpr unsigned run = cudasim::run_length(role, element);

  alignas(8) storage_element_type x[num_elements];

  __device__ static size_t offset_of(int index, unsigned stride, bool is_row_major,
                                     unsigned lane = cudasim_lane()) {
    const auto [row, column] = cudasim::place_in_matrix(role, {m, n, k}, run, lane, index);
    return is_row_major ? size_t{row} * stride + column : size_t{column} * stride + row;
  }
};

template <typename Use, int m, int n, int k, typename T, typename Layout>
__device__ void fill_fragment(
    fragment<Use, m, n, k, T, Layout>& part,
    const typename fragment<Use, m, n, k, T, Layout>::storage_element_type& value) {
  for (auto& element : part.x) element = value;
}

template <typename Use, int m, int n, int k, typename T, typename Layout,
          typename = std::enable_if_t<!std::is_void_v<Layout>>>
__device__ void load_matrix_sync(
    fragment<Use, m, n, k, T, Layout>& part,
    const typename fragment<Use, m, n, k, T, Layout>::storage_element_type* matrix,
    unsigned stride) {
  constexpr bool is_row_major = std::is_same_v<Layout, row_major>;
  using Part = fragment<Use, m, n, k, T, Layout>;
  constexpr bool has_whole_words = Part::run > 1 && is_row_major == std::is_same_v<Use, matrix_a>;
  // nvcc uses ldmatrix wherever it can.
  if (sizeof *matrix == 2 && cudasim_is_surely_shared(matrix)) {
    constexpr unsigned matrices = Part::different_elements / 2;
    constexpr unsigned at_once =
        matrices < cudasim::most_matrices ? matrices : cudasim::most_matrices;
    const unsigned own = cudasim_lane() / cudasim::matrix_rows;
    const auto* row = matrix + size_t{cudasim_lane() % cudasim::matrix_rows} * stride;
    for (unsigned first = 0; first < matrices; first += at_once) {
      cudasim_ldmatrix(part.x + 2 * first,
                       row + Part::offset_of(2 * (first + own), stride, is_row_major, 0), at_once,
                       !has_whole_words);
    }
  } else {
    cudasim::meet_in_step();
    for (int i = 0; i < Part::different_elements; i += has_whole_words ? Part::run : 1) {
      const auto* source = matrix + Part::offset_of(i, stride, is_row_major);
      if constexpr (has_whole_words) {
        *reinterpret_cast<unsigned*>(part.x + i) = *reinterpret_cast<const unsigned*>(source);
      } else {
        part.x[i] = *source;
      }
    }
    cudasim::meet_in_step();
  }
  for (int i = Part::different_elements; i < Part::num_elements; ++i)
    part.x[i] = part.x[i - Part::different_elements];
}

template <int m, int n, int k, typename T>
__device__ void load_matrix_sync(fragment<accumulator, m, n, k, T>& part, const T* matrix,
                                 unsigned stride, layout_t layout) {
  cudasim::meet_in_step();
  for (int i = 0; i < part.num_elements; i += 2) {
    const T* source = matrix + part.offset_of(i, stride, layout == mem_row_major);
    const auto pair = layout == mem_row_major
                          ? *reinterpret_cast<const cudasim::SumPair<T>*>(source)
                          : cudasim::SumPair<T>{source[0], source[stride]};
    part.x[i] = pair.first;
    part.x[i + 1] = pair.second;
  }
  cudasim::meet_in_step();
}

template <int m, int n, int k, typename T>
__device__ void store_matrix_sync(T* matrix, const fragment<accumulator, m, n, k, T>& part,
                                  unsigned stride, layout_t layout) {
  cudasim::meet_in_step();
  for (int i = 0; i < part.num_elements; i += 2) {
    T* target = matrix + part.offset_of(i, stride, layout == mem_row_major);
    const cudasim::SumPair<T> pair{part.x[i], part.x[i + 1]};
    if (layout == mem_row_major) {
      *reinterpret_cast<cudasim::SumPair<T>*>(target) = pair;
    } else {
      target[0] = pair.first;
      target[stride] = pair.second;
    }
  }
  cudasim::meet_in_step();
}

template <int m, int n, int k, typename D, typename Input, typename LayoutA, typename LayoutB,
          typename C>
__device__ void mma_sync(fragment<accumulator, m, n, k, D>& d,
                         const fragment<matrix_a, m, n, k, Input, LayoutA>& a,
                         const fragment<matrix_b, m, n, k, Input, LayoutB>& b,
                         const fragment<accumulator, m, n, k, C>& c) {
  using cudasim::matrix_element;
  cudasim_multiply(m, n, k, matrix_element<D>, d.x, matrix_element<Input>, a.x,
                   matrix_element<Input>, b.x, matrix_element<C>, c.x);
}

}  // namespace nvcuda::wmma

#endif
