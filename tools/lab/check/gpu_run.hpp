// A second opinion from real hardware. It never changes a verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "check/checker.hpp"

namespace lab {

// Builds the same check with nvcc and runs all its cases. Returns what went wrong, if anything.
std::optional<std::string> failure_on_gpu(const Exercise& exercise, const Answer& answer,
                                          std::uint64_t seed);

}  // namespace lab
