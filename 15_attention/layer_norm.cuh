// Rungs 4 to 7: the layer norm of each row of a matrix, and of the sum of two matrices.
#pragma once

#include <cmath>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/model_parts.cuh"
#include "../common/reduce.cuh"
#include "row_share.cuh"

static __global__ void norm_passes(const float* in, NormLayer norm, float* out, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;
  float* y = out + std::size_t{blockIdx.x} * columns;

  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += x[i];
  const float mean = block_reduce<Sum>(sum) / columns;

  float squares = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    squares += (x[i] - mean) * (x[i] - mean);
  }
  const float scale = rsqrtf(block_reduce<Sum>(squares) / columns + norm_epsilon);

  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    y[i] = (x[i] - mean) * scale * norm.gain[i] + norm.bias[i];
  }
}

// The share must hold zeros past the row's end.
template <typename Pack>
__device__ void normalise(Share& share, NormLayer norm, unsigned columns) {
  float sum = 0;
#pragma unroll
  for (const float value : share.values) sum += value;
  const float mean = block_reduce<Sum>(sum) / columns;

  float squares = 0;
#pragma unroll
  for (unsigned i = 0; i < share_length; ++i) {
    share.values[i] -= mean;
    if (column_of<Pack>(i) < columns) squares += share.values[i] * share.values[i];
  }
  const float scale = rsqrtf(block_reduce<Sum>(squares) / columns + norm_epsilon);

  const Share gain = load_share<Pack>(norm.gain, columns, 0);
  const Share bias = load_share<Pack>(norm.bias, columns, 0);
#pragma unroll
  for (unsigned i = 0; i < share_length; ++i) {
    share.values[i] = share.values[i] * scale * gain.values[i] + bias.values[i];
  }
}

template <typename Pack>
static __global__ void __launch_bounds__(most_threads)
    norm_registers(const float* in, NormLayer norm, float* out, unsigned columns) {
  const std::size_t start = std::size_t{blockIdx.x} * columns;
  Share share = load_share<Pack>(in + start, columns, 0);
  normalise<Pack>(share, norm, columns);
  store_share<Pack>(out + start, columns, share);
}

static __global__ void add_rows(const float* a, const float* b, float* sums, unsigned columns) {
  const std::size_t start = std::size_t{blockIdx.x} * columns;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) {
    sums[start + i] = a[start + i] + b[start + i];
  }
}

template <typename Pack>
static __global__ void __launch_bounds__(most_threads)
    add_norm_fused(const float* a, const float* b, NormLayer norm, float* out, unsigned columns) {
  const std::size_t start = std::size_t{blockIdx.x} * columns;
  Share share = load_share<Pack>(a + start, columns, 0);
  const Share other = load_share<Pack>(b + start, columns, 0);
#pragma unroll
  for (unsigned i = 0; i < share_length; ++i) share.values[i] += other.values[i];
  normalise<Pack>(share, norm, columns);
  store_share<Pack>(out + start, columns, share);
}

enum class LayerNorm { passes, registers };

// For any size and alignment. `out` may be `in`.
inline void launch_norm(LayerNorm kernel, const float* in, NormLayer norm, float* out,
                        unsigned rows, unsigned columns) {
  if (rows == 0 || columns == 0) return;
  if (kernel == LayerNorm::passes || columns > longest_held_row) {
    norm_passes<<<rows, looping_threads>>>(in, norm, out, columns);
  } else if (rows_suit_float4({in, norm.gain, norm.bias, out}, columns)) {
    norm_registers<float4><<<rows, threads_to_hold(columns)>>>(in, norm, out, columns);
  } else {
    norm_registers<float><<<rows, threads_to_hold(columns)>>>(in, norm, out, columns);
  }
  CUDA_CHECK(cudaGetLastError());
}

enum class AddNorm { separate, fused };

// The layer norm of a + b.
inline void launch_add_norm(AddNorm kernels, const float* a, const float* b, NormLayer norm,
                            float* out, unsigned rows, unsigned columns) {
  if (rows == 0 || columns == 0) return;
  if (kernels == AddNorm::separate || columns > longest_held_row) {
    add_rows<<<rows, looping_threads>>>(a, b, out, columns);
    launch_norm(LayerNorm::registers, out, norm, out, rows, columns);
  } else if (rows_suit_float4({a, b, norm.gain, norm.bias, out}, columns)) {
    add_norm_fused<float4><<<rows, threads_to_hold(columns)>>>(a, b, norm, out, columns);
  } else {
    add_norm_fused<float><<<rows, threads_to_hold(columns)>>>(a, b, norm, out, columns);
  }
  CUDA_CHECK(cudaGetLastError());
}
