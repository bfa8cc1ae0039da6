#include "check/gpu_timing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "check/gpu_run.hpp"
#include "check/judge.hpp"
#include "course/source_text.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// Throws an Error of Status::wrong if the program fails the trial.
Timing run_timing_trial(const CheckProgram& program, std::uint64_t seed, const Sandbox& sandbox) {
  const StepAccess access = program.access_for_run("timing");
  const fs::path file = access.writable / "records";
  Command command({program.executable(), std::to_string(seed), "--timing", file}, Streams::merge);
  command.limits = {time_on_a_gpu, case_limits.output_bytes, std::size_t{8} << 30,
                    case_limits.file_bytes};
  fs::remove(file);
  const ProcessResult process = run_confined_once(command, access, sandbox);
  const Records records = parse_records(read_if_plain(file));
  if (records.trials.empty() && starts_with(process.out, "SKIPPED:"))
    throw Error("There is no usable GPU.");

  Timing timing;
  for (const TrialRecord& trial : records.trials) {
    timing.answer_ms += trial.milliseconds;
    timing.trial += (timing.trial.empty() ? "" : " and ") + trial.label;
  }
  if (process.ok() && records.done && !records.failure && timing.answer_ms > 0) return timing;
  throw Error(describe_failure(process, records), Status::wrong);
}

Timing untimed(TimingStatus status, std::string details) {
  return {status, 0, 0, std::move(details), ""};
}

}  // namespace

bool has_timing_trial(const Exercise& exercise) {
  const std::vector<std::string> lines = split_lines(read_text(exercise.check()));
  return std::any_of(lines.begin(), lines.end(),
                     [](const std::string& line) { return starts_with(line, "CHECK_TIMING"); });
}

std::string describe(const Timing& timing) {
  const std::string own_time =
      fmt::format("With {}, your answer takes {:.3f} ms", timing.trial, timing.answer_ms);
  switch (timing.status) {
    case TimingStatus::timed:
      return fmt::format("{} and the solution {:.3f} ms: {:.2f} times the solution's time.",
                         own_time, timing.solution_ms, timing.ratio());
    case TimingStatus::no_solution:
      return own_time + ". There is no ratio, as the solution is not part of this handout.";
    case TimingStatus::no_timing_trial:
      return "This exercise is not timed.";
    case TimingStatus::answer_failed:
      return "Your answer has no time, as it fails on the GPU at a real size.\n" + timing.details;
    case TimingStatus::checker_failure:
      break;
  }
  return "The timing failed, which says nothing of the answer.\n" + timing.details;
}

GpuTimer::GpuTimer(Exercise exercise, Sandbox sandbox, Backend backend)
    : exercise_(std::move(exercise)), sandbox_(std::move(sandbox)), backend_(backend) {}

Timing GpuTimer::time(const Answer& answer, std::uint64_t seed) {
  try {
    return measure(answer, seed);
  } catch (const std::exception& failure) {
    return untimed(TimingStatus::checker_failure, failure.what());
  }
}

Timing GpuTimer::measure(const Answer& answer, std::uint64_t seed) {
  if (!has_timing_trial(exercise_)) return untimed(TimingStatus::no_timing_trial, "");
  if (backend_ == Backend::gpu) {
    if (const auto why = why_card_is_too_old(exercise_)) throw Error(*why);
  }
  if (!solution_ && fs::exists(exercise_.solution()))
    solution_.emplace(exercise_, Answer{exercise_.solution(), "solution.cu"}, backend_, sandbox_);
  const double solution_ms = solution_ ? run_timing_trial(*solution_, seed, sandbox_).answer_ms : 0;

  try {
    Timing timing =
        run_timing_trial(CheckProgram(exercise_, answer, backend_, sandbox_), seed, sandbox_);
    timing.status = solution_ ? TimingStatus::timed : TimingStatus::no_solution;
    timing.solution_ms = solution_ms;
    return timing;
  } catch (const OutOfWallTime&) {
    throw;
  } catch (const Error& failure) {
    if (failure.status() != Status::wrong) throw;
    return untimed(TimingStatus::answer_failed, failure.what());
  }
}

}  // namespace lab
