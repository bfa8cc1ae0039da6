// From a saved file to its verdict: check and watch.
#include <fmt/format.h>

#include <chrono>
#include <map>
#include <random>
#include <thread>

#include "build/locations.hpp"
#include "check/checker.hpp"
#include "check/commands.hpp"
#include "check/desk.hpp"
#include "check/gpu_run.hpp"
#include "check/gpu_timing.hpp"
#include "profile/table.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

std::uint64_t fresh_seed() { return std::random_device()() % 1'000'000; }

std::string headline(const Exercise& exercise, const Verdict& verdict) {
  const bool passed = verdict.status == VerdictStatus::passed;
  return fmt::format(
      "{}: {} of {} cases on the simulator, with --seed {}",
      styled(exercise.name + (passed ? " passed" : " failed"), passed ? Style::green : Style::red),
      verdict.passed_cases(), verdict.cases.size(), verdict.seed);
}

void print_second_opinion(const Exercise& exercise, const Answer& answer, std::uint64_t seed,
                          bool is_timed) {
  const std::string gpu = describe_backend(Backend::gpu);
  if (const auto why = why_card_is_too_old(exercise)) {
    fmt::print("The run on the GPU is skipped: {}\n", *why);
  } else if (const auto failure = failure_on_gpu(exercise, answer, seed)) {
    fmt::print("{} The simulator's verdict stands.\n{}\n",
               styled(fmt::format("It does not pass on {}.", gpu), Style::yellow), *failure);
  } else {
    fmt::print("It also passes on {}.\n", gpu);
    std::fflush(stdout);
    if (is_timed) fmt::print("{}\n", describe(GpuTimer(exercise).time(answer, seed)));
  }
}

// Prints the verdict, and returns whether the answer passed.
bool give_verdict(const Exercise& exercise, const fs::path& file, const CheckOptions& options) {
  const Answer answer{file, ""};
  const Verdict verdict = Checker().check(exercise, answer, options.seed.value_or(fresh_seed()));
  if (verdict.status == VerdictStatus::checker_failure) throw Error(verdict.details);
  if (verdict.status == VerdictStatus::compile_error) {
    fmt::print("{}", describe(verdict));
    // A single line says it all, and the compiler's many need a conclusion.
    if (contains(verdict.details, "\n")) {
      fmt::print("\n{}: {} does not compile\n", styled(exercise.name + " failed", Style::red),
                 display_path(file));
    }
  } else {
    if (options.profile) fmt::print("{}\n", launches_table(verdict.busiest_launches));
    fmt::print("{}\n{}\n", describe(verdict), headline(exercise, verdict));
  }
  std::fflush(stdout);

  const bool passed = verdict.status == VerdictStatus::passed;
  if (passed && choose_backend(options.backend) == Backend::gpu) {
    // Timing costs two more builds with nvcc, so it waits to be asked for.
    print_second_opinion(exercise, answer, verdict.seed,
                         options.backend == Backend::gpu && has_timing_trial(exercise));
  }
  return passed;
}

// Better to learn of a missing GPU at once than after the verdict.
void require_backends(const CheckOptions& options) {
  if (options.backend == Backend::gpu) choose_backend(Backend::gpu);
  choose_backend(Backend::sim);
}

bool check_copy(Desk& desk, const Exercise& exercise, const CheckOptions& options) {
  const bool passed = give_verdict(exercise, desk.workbook.copy_of(exercise), options);
  desk.workbook.set_solved(exercise, passed);
  return passed;
}

// The exercise whose copy the file is, else the one that it is named after, if any.
const Exercise* answered_by(const Desk& desk, const fs::path& file) {
  for (const Exercise& exercise : desk.catalogue.exercises()) {
    std::error_code no_copy;
    if (fs::equivalent(file, desk.workbook.copy_of(exercise), no_copy)) return &exercise;
  }
  return desk.catalogue.named(file.stem());
}

Status check_other_file(const CheckOptions& options) {
  Desk desk(course_root());
  const fs::path file = options.file;
  const Exercise* exercise = options.name.empty() ? answered_by(desk, file) : nullptr;
  if (exercise == nullptr) exercise = desk.choose(options.name);
  if (exercise == nullptr) throw Error("name the exercise that " + options.file + " answers");

  std::error_code no_copy;
  const bool passed = fs::equivalent(file, desk.workbook.copy_of(*exercise), no_copy)
                          ? check_copy(desk, *exercise, options)
                          : give_verdict(*exercise, file, options);
  return passed ? Status::ok : Status::wrong;
}

using Stamps = std::map<fs::path, fs::file_time_type>;

// Of the answer's files. One that is included but not yet written joins them when it appears.
Stamps stamps_of(const Exercise& exercise, const fs::path& file) {
  Stamps stamps;
  const auto read_and_stamp = [&](const fs::path& path) -> std::optional<std::string> {
    try {
      std::string text = read_file(path);
      stamps[path] = fs::last_write_time(path);
      return text;
    } catch (const std::runtime_error&) {
      return std::nullopt;  // as it is for a moment when some editors save
    }
  };
  if (const auto source = read_and_stamp(file)) {
    find_companions(exercise, *source, [&](const std::string& path) {
      return read_and_stamp(file.parent_path() / path);
    });
  }
  return stamps;
}

// Polls, since network and container mounts send no events. Waits for the writing to stop.
void wait_for_save(const Exercise& exercise, const fs::path& file, const Stamps& checked) {
  constexpr std::chrono::milliseconds interval(50);
  for (Stamps before = checked;;) {
    std::this_thread::sleep_for(interval);
    Stamps now = stamps_of(exercise, file);
    if (!now.empty() && now != checked && now == before) return;
    before = std::move(now);
  }
}

void watch_until_passed(Desk& desk, const Exercise& exercise, const CheckOptions& options) {
  const fs::path file = desk.workbook.copy_of(exercise);
  while (true) {
    fmt::print("\n{}\n", styled("---- Checking " + display_path(file), Style::cyan));
    const Stamps checked = stamps_of(exercise, file);
    if (check_copy(desk, exercise, options)) return;
    fmt::print("Waiting for you to save {}. Ctrl-C stops.\n", display_path(file));
    std::fflush(stdout);
    wait_for_save(exercise, file, checked);
  }
}

}  // namespace

Status check_exercise(const CheckOptions& options) {
  require_backends(options);
  if (!options.file.empty()) return check_other_file(options);

  Desk desk(writable_course_root());
  const Exercise* exercise = desk.choose(options.name);
  if (exercise == nullptr) return Status::ok;
  if (!desk.workbook.is_started(*exercise)) {
    desk.open(*exercise);
    fmt::print("\n");
  }
  desk.workbook.start(*exercise);
  if (!check_copy(desk, *exercise, options)) return Status::wrong;
  if (const Exercise* next = desk.choose("")) {
    fmt::print("Next: {} start {}\n", command_name(), next->label());
  }
  return Status::ok;
}

Status watch_exercises(const CheckOptions& options) {
  require_backends(options);
  Desk desk(writable_course_root());
  for (const Exercise* exercise = desk.choose(options.name); exercise != nullptr;
       exercise = desk.choose("")) {
    desk.open(*exercise);
    watch_until_passed(desk, *exercise, options);
    fmt::print("\n");
  }
  return Status::ok;
}

}  // namespace lab
