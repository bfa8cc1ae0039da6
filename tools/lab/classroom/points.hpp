// Scores have two decimals, as in Canvas and Moodle.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace lab {

inline double round_points(double points) { return std::round(points * 100) / 100; }

// "7.5" and "10", without idle zeros.
inline std::string format_points(double points) {
  return fmt::format("{:.10g}", round_points(points));
}

}  // namespace lab
