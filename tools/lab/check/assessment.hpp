// A verdict on the student's file, and the words in which check and watch give it.
#pragma once

#include <functional>
#include <string>

#include "check/commands.hpp"
#include "check/verdict.hpp"
#include "course/exercise.hpp"
#include "support/files.hpp"

namespace lab {

// Throws if the checker fails.
Verdict assess(const Exercise& exercise, const fs::path& file, const CheckOptions& options);

std::string verdict_text(const Exercise& exercise, const fs::path& file, const Verdict& verdict,
                         const CheckOptions& options);

// Runs an answer that has passed on the GPU too. `say` gets each line as soon as it is known.
void give_second_opinion(const Exercise& exercise, const fs::path& file, std::uint64_t seed,
                         const CheckOptions& options,
                         const std::function<void(const std::string&)>& say);

}  // namespace lab
