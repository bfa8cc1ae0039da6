// The stage's rungs: four short ladders, one after another.
#pragma once

#include <variant>

#include "../common/capability.cuh"
#include "attention.cuh"
#include "layer_norm.cuh"
#include "softmax.cuh"

struct Rung {
  const char* name;
  std::variant<Softmax, LayerNorm, AddNorm, Attention> kernel;
  unsigned least_capability = any_card;
};

constexpr Rung attention_ladder[] = {
    {"softmax_passes", Softmax::passes},       {"softmax_online", Softmax::online},
    {"softmax_registers", Softmax::registers}, {"norm_passes", LayerNorm::passes},
    {"norm_registers", LayerNorm::registers},  {"add_norm_separate", AddNorm::separate},
    {"add_norm_fused", AddNorm::fused},        {"attention_plain", Attention::plain},
    {"attention_online", Attention::online},   {"attention_flash", Attention::flash, ampere}};
