// Times a token of GPT-2 124M, with random weights.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>

#include "../../../16_gpt2/weights.hpp"

constexpr Shape gpt2_124m{12, 12, 50257, 1024};

// Prints the milliseconds of the fastest of 16, since other load only ever adds time.
template <typename Token>
void print_fastest(const Token& next_token) {
  double fastest = INFINITY;
  for (int i = 0; i < 16; ++i) {
    const auto start = std::chrono::steady_clock::now();
    next_token();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    fastest = std::min(fastest, time.count());
  }
  std::printf("%.0f\n", fastest);
}
