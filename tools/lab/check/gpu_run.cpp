#include "check/gpu_run.hpp"

#include <fmt/format.h>

#include "build/diagnosis.hpp"
#include "check/judge.hpp"
#include "check/program.hpp"
#include "support/error.hpp"

namespace lab {

std::optional<std::string> why_card_is_too_old(const Exercise& exercise) {
  const auto card = gpu_setup().card();
  if (!card || card->architecture >= exercise.least_architecture) return std::nullopt;
  return fmt::format("{} needs compute capability {:.1f}, and this card ({}) has {:.1f}.",
                     exercise.name, exercise.least_architecture / 10.0, card->name,
                     card->architecture / 10.0);
}

std::optional<std::string> failure_on_gpu(const Exercise& exercise, const Answer& answer,
                                          std::uint64_t seed) {
  ProcessResult process;
  try {
    const CheckProgram program(exercise, answer, Backend::gpu, {});
    Command command({program.executable(), std::to_string(seed), "--cases"});
    command.limits.time = time_on_a_gpu;
    command.limits.output_bytes = case_limits.output_bytes * exercise.cases.size();
    process = run_process(command);
  } catch (const Error& failure) {
    return failure.what();
  }
  const Records records = parse_records(process.err);
  if (process.ok() && records.done) return std::nullopt;
  return describe_failure(process, records);
}

std::string describe_failure(const ProcessResult& process, const Records& records) {
  if (!records.failure || records.trials.empty()) {
    return fmt::format("The program {}.", describe_ending(process));
  }
  return fmt::format("With {}: {}", records.trials.back().label, records.failure->complaint);
}

}  // namespace lab
