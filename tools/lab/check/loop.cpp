// From a saved file to its verdict: check and watch.
#include <fmt/format.h>

#include <thread>

#include "build/locations.hpp"
#include "check/assessment.hpp"
#include "check/commands.hpp"
#include "check/desk.hpp"
#include "check/saves.hpp"
#include "check/screen.hpp"
#include "check/watch.hpp"
#include "support/terminal.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

void print_now(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

// Prints the verdict, and returns whether the answer passed.
bool give_verdict(const Exercise& exercise, const fs::path& file, const CheckOptions& options) {
  const Verdict verdict = assess(exercise, file, options);
  print_now(verdict_text(exercise, file, verdict, options));
  const bool passed = verdict.status == VerdictStatus::passed;
  if (passed && choose_backend(options.backend) == Backend::gpu) {
    give_second_opinion(exercise, file, verdict.seed, options, print_now);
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

// watch for a pipe or a file: it reads no keys, and so moves on by itself.
void watch_until_passed(Desk& desk, const Exercise& exercise, const CheckOptions& options) {
  const fs::path file = desk.workbook.copy_of(exercise);
  const std::string name = plain_text(display_path(file));
  while (true) {
    fmt::print("\n{}\n", styled("---- Checking " + name, Style::cyan));
    Saves saves(exercise, file);
    if (check_copy(desk, exercise, options)) return;
    print_now(fmt::format("Waiting for you to save {}. Ctrl-C stops.\n", name));
    while (!saves.has_new_one()) std::this_thread::sleep_for(Saves::interval);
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
    fmt::print("Next: {} start {}\n", command_name(), plain_text(next->label()));
  }
  return Status::ok;
}

Status watch_exercises(const CheckOptions& options) {
  require_backends(options);
  Desk desk(writable_course_root());
  const Exercise* exercise = desk.choose(options.name);
  if (exercise != nullptr && Screen::is_available()) {
    watch_on_screen(desk, *exercise, options);
    fmt::print("{} of {} solved.\n", desk.solved_count(), desk.catalogue.exercises().size());
    return Status::ok;
  }
  for (; exercise != nullptr; exercise = desk.choose("")) {
    desk.open(*exercise);
    watch_until_passed(desk, *exercise, options);
    fmt::print("\n");
  }
  return Status::ok;
}

}  // namespace lab
