// A second opinion from real hardware. It never changes a verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "check/checker.hpp"
#include "check/records.hpp"

namespace lab {

// A GPU counts no steps, so there the limit is the clock's.
constexpr Seconds time_on_a_gpu(60);

// A sentence that says why, if this machine's card is too old for the exercise.
std::optional<std::string> why_card_is_too_old(const Exercise& exercise);

// Builds the same check with nvcc and runs all its cases. Returns what went wrong, if anything.
std::optional<std::string> failure_on_gpu(const Exercise& exercise, const Answer& answer,
                                          std::uint64_t seed);

// Of a run that did not reach its end.
std::string describe_failure(const ProcessResult& process, const Records& records);

}  // namespace lab
