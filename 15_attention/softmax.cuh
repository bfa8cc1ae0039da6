// Rungs 1 to 3: the softmax of each row of a matrix, with a block for each row.
#pragma once

#include <cmath>
#include <cstddef>

#include "../common/cuda_check.cuh"
#include "../common/reduce.cuh"
#include "online.cuh"
#include "row_share.cuh"

static __global__ void softmax_passes(const float* in, float* out, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;
  float* y = out + std::size_t{blockIdx.x} * columns;

  float largest = -INFINITY;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) largest = fmaxf(largest, x[i]);
  largest = block_reduce<Max>(largest);

  float sum = 0;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) sum += expf(x[i] - largest);
  sum = block_reduce<Sum>(sum);

  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) y[i] = expf(x[i] - largest) / sum;
}

static __global__ void softmax_online(const float* in, float* out, unsigned columns) {
  const float* x = in + std::size_t{blockIdx.x} * columns;
  float* y = out + std::size_t{blockIdx.x} * columns;

  OnlineSoftmax mine;
  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) mine.add(x[i]);
  const float largest = block_reduce<Max>(mine.largest);
  const float sum = block_reduce<Sum>(mine.sum * expf(mine.largest - largest));

  for (unsigned i = threadIdx.x; i < columns; i += blockDim.x) y[i] = expf(x[i] - largest) / sum;
}

template <typename Pack>
static __global__ void __launch_bounds__(most_threads)
    softmax_registers(const float* in, float* out, unsigned columns) {
  const std::size_t start = std::size_t{blockIdx.x} * columns;
  Share share = load_share<Pack>(in + start, columns, -INFINITY);

  float largest = -INFINITY;
#pragma unroll
  for (const float value : share.values) largest = fmaxf(largest, value);
  largest = block_reduce<Max>(largest);

  float sum = 0;
#pragma unroll
  for (float& value : share.values) {
    value = expf(value - largest);
    sum += value;
  }
  const float scale = 1 / block_reduce<Sum>(sum);

#pragma unroll
  for (float& value : share.values) value *= scale;
  store_share<Pack>(out + start, columns, share);
}

enum class Softmax { passes, online, registers };

// For any size and alignment. `out` may be `in`. A value may be -INFINITY, but not all of a row.
inline void launch_softmax(Softmax kernel, const float* in, float* out, unsigned rows,
                           unsigned columns) {
  if (rows == 0 || columns == 0) return;
  if (kernel == Softmax::passes) {
    softmax_passes<<<rows, looping_threads>>>(in, out, columns);
  } else if (kernel == Softmax::online || columns > longest_held_row) {
    softmax_online<<<rows, looping_threads>>>(in, out, columns);
  } else if (rows_suit_float4({in, out}, columns)) {
    softmax_registers<float4><<<rows, threads_to_hold(columns)>>>(in, out, columns);
  } else {
    softmax_registers<float><<<rows, threads_to_hold(columns)>>>(in, out, columns);
  }
  CUDA_CHECK(cudaGetLastError());
}
