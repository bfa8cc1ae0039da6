// One layer of the model for one token, with a kernel for each operation and then with five in all.
#pragma once

#include <cstddef>

#include "../common/buffer.cuh"
#include "../common/cuda_check.cuh"
#include "../common/grid.cuh"
#include "device_weights.cuh"
#include "gelu.cuh"
#include "steps.cuh"

// The vectors through which a token passes.
struct Workspace {
  explicit Workspace(Shape shape) : heads(shape.heads), width(shape.width()) {}

  unsigned heads;
  unsigned width;
  DeviceBuffer<Cursor> cursor{1};
  DeviceBuffer<float> x{width};  // each half of each layer adds to it
  DeviceBuffer<float> normed{width};
  DeviceBuffer<float> qkv{3 * std::size_t{width}};
  DeviceBuffer<float> attended{width};
  DeviceBuffer<float> hidden{4 * std::size_t{width}};
};

static __global__ void add_vector(const float* addend, float* y, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += addend[i];
}

static __global__ void apply_gelu(float* y, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = gelu(y[i]);
}

static __global__ void append_to_cache(const float* qkv, const Cursor* cursor, KeysAndValues cache,
                                       unsigned width) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= width) return;
  const std::size_t place = std::size_t{cursor->position} * width + i;
  cache.keys[place] = __float2half(qkv[width + i]);
  cache.values[place] = __float2half(qkv[2 * width + i]);
}

// Rung 1.
inline void queue_separate_layer(const DeviceLayer& layer, Workspace& work, cudaStream_t stream) {
  constexpr unsigned threads = 256;
  const unsigned width = work.width;
  const unsigned blocks = blocks_for(width, threads);
  const auto linear = [&](LinearLayer weights, const float* x, float* y) {
    const unsigned rows = weights.matrix.rows;
    matvec(weights.matrix, x, y, stream);
    add_vector<<<blocks_for(rows, threads), threads, 0, stream>>>(weights.bias, y, rows);
  };
  float* x = work.x.data();
  float* spare = work.normed.data();

  normalise_vector(layer.attention_norm, x, spare, width, stream);
  linear(layer.qkv, spare, work.qkv.data());
  append_to_cache<<<blocks, threads, 0, stream>>>(work.qkv.data(), work.cursor.data(), layer.cache,
                                                  width);
  attend_cached(work.qkv.data(), layer.cache, work.cursor.data(), work.attended.data(), work.heads,
                stream);
  linear(layer.attention_out, work.attended.data(), spare);
  add_vector<<<blocks, threads, 0, stream>>>(spare, x, width);

  normalise_vector(layer.mlp_norm, x, spare, width, stream);
  linear(layer.expand, spare, work.hidden.data());
  apply_gelu<<<4 * blocks, threads, 0, stream>>>(work.hidden.data(), 4 * width);
  linear(layer.contract, work.hidden.data(), spare);
  add_vector<<<blocks, threads, 0, stream>>>(spare, x, width);
  CUDA_CHECK(cudaGetLastError());
}

// Rungs 2 and 3.
inline void queue_fused_layer(const DeviceLayer& layer, Workspace& work, cudaStream_t stream) {
  const Cursor* cursor = work.cursor.data();
  float* x = work.x.data();
  float* query = work.qkv.data();
  norm_qkv(layer.attention_norm, layer.qkv, x, cursor, query, layer.cache, stream);
  attend_cached(query, layer.cache, cursor, work.attended.data(), work.heads, stream);
  add_linear(layer.attention_out, work.attended.data(), x, stream);
  norm_linear_gelu(layer.mlp_norm, layer.expand, x, work.hidden.data(), stream);
  add_linear(layer.contract, work.hidden.data(), x, stream);
}
