// Launches attention's kernels.
#pragma once

#include "../common/cuda_check.cuh"
#include "flash_attention.cuh"
#include "heads.cuh"
#include "online_attention.cuh"
#include "plain_attention.cuh"

enum class Attention { plain, online, flash };

// For any number of heads of any length. Only the plain kernels use `scores`.
inline void launch_attention(Attention kernel, const Heads& heads, float* scores) {
  if (heads.count == 0 || heads.length == 0) return;
  const bool is_narrow = heads.width == 64;
  switch (kernel) {
    case Attention::plain:
      launch_plain_attention(heads, scores);
      break;
    case Attention::online:
      is_narrow ? launch_online_attention<64>(heads) : launch_online_attention<128>(heads);
      break;
    case Attention::flash:
      is_narrow ? launch_flash_attention<64>(heads) : launch_flash_attention<128>(heads);
      break;
  }
  CUDA_CHECK(cudaGetLastError());
}
