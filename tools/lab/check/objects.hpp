// The object files that all answers to an exercise share, compiled once and cached.
#pragma once

#include <string>
#include <vector>

#include "build/backend.hpp"
#include "course/exercise.hpp"
#include "support/files.hpp"

namespace lab {

fs::path harness_folder();

// The flags with which checks and answers are compiled.
std::vector<std::string> check_flags(Backend backend);

// Changes when the checker, its harness, the simulator or the compiler does.
std::string checker_version();

// What to link an answer with: the harness and, unless it includes the answer, the check.
// Throws if one does not compile.
std::vector<fs::path> shared_objects(const Exercise& exercise, Backend backend);

}  // namespace lab
