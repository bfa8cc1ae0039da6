#include "check/assessment.hpp"

#include <fmt/format.h>

#include <random>

#include "check/checker.hpp"
#include "check/gpu_run.hpp"
#include "check/gpu_timing.hpp"
#include "profile/table.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

std::uint64_t fresh_seed() { return std::random_device()() % 1'000'000; }

std::string outcome_text(const Exercise& exercise, const Verdict& verdict) {
  const bool passed = verdict.status == VerdictStatus::passed;
  return styled(plain_text(exercise.name) + (passed ? " passed" : " failed"),
                passed ? Style::green : Style::red);
}

}  // namespace

Verdict assess(const Exercise& exercise, const fs::path& file, const CheckOptions& options) {
  Verdict verdict = Checker().check(exercise, {file, ""}, options.seed.value_or(fresh_seed()));
  if (verdict.status == VerdictStatus::checker_failure) throw Error(plain_text(verdict.details));
  return verdict;
}

std::string verdict_text(const Exercise& exercise, const fs::path& file, const Verdict& verdict,
                         const CheckOptions& options) {
  std::string description = plain_text(describe(verdict));
  if (verdict.status != VerdictStatus::compile_error) {
    return fmt::format("{}{}\n{}: {} of {} cases on the simulator, with --seed {}\n",
                       options.profile ? launches_table(verdict.busiest_launches) + "\n" : "",
                       description, outcome_text(exercise, verdict), verdict.passed_cases(),
                       verdict.cases.size(), verdict.seed);
  }
  // A single line says it all, and the compiler's many need a conclusion.
  if (!contains(verdict.details, "\n")) return description;
  return fmt::format("{}\n{}: {} does not compile\n", description, outcome_text(exercise, verdict),
                     plain_text(display_path(file)));
}

void give_second_opinion(const Exercise& exercise, const fs::path& file, std::uint64_t seed,
                         const CheckOptions& options,
                         const std::function<void(const std::string&)>& say) {
  const Answer answer{file, ""};
  const std::string gpu = describe_backend(Backend::gpu);
  if (const auto why = why_card_is_too_old(exercise)) {
    say(fmt::format("The run on the GPU is skipped: {}\n", plain_text(*why)));
  } else if (const auto failure = failure_on_gpu(exercise, answer, seed)) {
    say(fmt::format("{} The simulator's verdict stands.\n{}\n",
                    styled(fmt::format("It does not pass on {}.", gpu), Style::yellow),
                    plain_text(*failure)));
  } else {
    say(fmt::format("It also passes on {}.\n", gpu));
    // Timing costs two more builds with nvcc, so it waits to be asked for.
    if (options.backend == Backend::gpu && has_timing_trial(exercise)) {
      say(plain_text(describe(GpuTimer(exercise).time(answer, seed))) + "\n");
    }
  }
}

}  // namespace lab
