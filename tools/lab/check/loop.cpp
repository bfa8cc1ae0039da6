// From a saved file to its verdict: check and watch.
#include <fmt/format.h>

#include <chrono>
#include <random>
#include <thread>

#include "build/locations.hpp"
#include "check/checker.hpp"
#include "check/commands.hpp"
#include "check/desk.hpp"
#include "check/gpu_run.hpp"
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

void print_second_opinion(const Exercise& exercise, const Answer& answer, std::uint64_t seed) {
  const std::string gpu = describe_backend(Backend::gpu);
  if (const auto failure = failure_on_gpu(exercise, answer, seed)) {
    fmt::print("{} The simulator's verdict stands.\n{}\n",
               styled(fmt::format("It does not pass on {}.", gpu), Style::yellow), *failure);
  } else {
    fmt::print("It also passes on {}.\n", gpu);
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
    print_second_opinion(exercise, answer, verdict.seed);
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

Status check_other_file(const CheckOptions& options) {
  Desk desk(course_root());
  const fs::path file = options.file;
  const Exercise* exercise = options.name.empty() ? desk.catalogue.named(file.stem()) : nullptr;
  if (exercise == nullptr) exercise = desk.choose(options.name);
  if (exercise == nullptr) throw Error("name the exercise that " + options.file + " answers");

  std::error_code no_copy;
  const bool passed = fs::equivalent(file, desk.workbook.copy_of(*exercise), no_copy)
                          ? check_copy(desk, *exercise, options)
                          : give_verdict(*exercise, file, options);
  return passed ? Status::ok : Status::wrong;
}

using Stamp = std::optional<fs::file_time_type>;

// Nothing while the file is missing, as it is for a moment when some editors save.
Stamp stamp_of(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file, missing);
  return missing ? Stamp() : time;
}

// Polls, since network and container mounts send no events. Waits for the writing to stop.
void wait_for_save(const fs::path& file, const Stamp& checked) {
  constexpr std::chrono::milliseconds interval(50);
  for (Stamp before = checked;;) {
    std::this_thread::sleep_for(interval);
    const Stamp now = stamp_of(file);
    if (now && now != checked && now == before) return;
    before = now;
  }
}

void watch_until_passed(Desk& desk, const Exercise& exercise, const CheckOptions& options) {
  const fs::path file = desk.workbook.copy_of(exercise);
  while (true) {
    fmt::print("\n{}\n", styled("---- Checking " + display_path(file), Style::cyan));
    const Stamp checked = stamp_of(file);
    if (check_copy(desk, exercise, options)) return;
    fmt::print("Waiting for you to save {}. Ctrl-C stops.\n", display_path(file));
    std::fflush(stdout);
    wait_for_save(file, checked);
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
    fmt::print("Next: {} start {}\n", command_name(), next->name);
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
