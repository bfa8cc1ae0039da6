// Rung 9: one kernel, which uses each score at once and stores none.
#pragma once

#include <cmath>
#include <cstddef>

#include "../common/grid.cuh"
#include "../common/reduce.cuh"
#include "heads.cuh"
#include "online.cuh"

constexpr unsigned online_warps = 8;

// A warp for each query. A lane has every 32nd column.
template <unsigned width>
static __global__ void attention_online(Heads heads) {
  constexpr unsigned per_lane = width / warp_size;
  const std::size_t warp = std::size_t{blockIdx.x} * online_warps + threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  if (warp / heads.length >= heads.count) return;
  const Heads head = heads.only(warp / heads.length);
  const std::size_t query = warp % heads.length;

  float q[per_lane];
  for (unsigned i = 0; i < per_lane; ++i) {
    q[i] = __half2float(head.queries[query * width + i * warp_size + lane]) * rsqrtf(width);
  }

  OnlineSoftmax softmax;
  float mixed[per_lane] = {};
  for (std::size_t key = 0; key <= query; ++key) {
    const half* k = head.keys + key * width + lane;
    const half* v = head.values + key * width + lane;
    float dot = 0;
    for (unsigned i = 0; i < per_lane; ++i) dot += q[i] * __half2float(k[i * warp_size]);
    const OnlineSoftmax::Weights weights = softmax.add(warp_reduce<Sum>(dot));
    for (unsigned i = 0; i < per_lane; ++i) {
      mixed[i] = mixed[i] * weights.earlier + weights.latest * __half2float(v[i * warp_size]);
    }
  }

  for (unsigned i = 0; i < per_lane; ++i) {
    head.out[query * width + i * warp_size + lane] = __float2half(mixed[i] / softmax.sum);
  }
}

template <unsigned width>
void launch_online_attention(const Heads& heads) {
  const unsigned blocks = blocks_for(std::size_t{heads.count} * heads.length, online_warps);
  attention_online<width><<<blocks, online_warps * warp_size>>>(heads);
}
