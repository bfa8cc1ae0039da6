// An exercise's task and hints, set for a terminal of some width.
#pragma once

#include "course/exercise.hpp"
#include "markup/wrap.hpp"

namespace lab {

Lines task_lines(const Exercise& exercise, std::size_t width);

// Hints count from 0.
std::string hint_heading(const Exercise& exercise, std::size_t index);
Lines hint_lines(const Exercise& exercise, std::size_t index, std::size_t width);

}  // namespace lab
