#include "check/own_answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/backend.hpp"
#include "build/locations.hpp"
#include "check/checker.hpp"
#include "check/desk.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

namespace lab {
namespace {

// Fixed, so that the same files always make the same program.
constexpr std::uint64_t seed_of_answers = 1;

// A file of the stage that an answer may replace.
struct Replaceable {
  const Exercise* exercise;
  fs::path ours;
  std::optional<VerdictStatus> verdict = {};  // none if it is not started
};

// By their folders, since a private exercise may have the same name, and even the same stage.
std::vector<Replaceable> replaceable_files(const Program& stage, const Catalogue& catalogue) {
  std::vector<Replaceable> files;
  for (const Exercise& exercise : catalogue.exercises()) {
    for (const fs::path& source : stage.sources) {
      std::error_code absent;
      if (source.filename() == exercise.answer_name() &&
          fs::equivalent(source.parent_path() / "exercises" / exercise.name, exercise.folder,
                         absent)) {
        files.push_back({&exercise, source});
      }
    }
  }
  return files;
}

void check_started(std::vector<Replaceable>& files, const Workbook& workbook) {
  std::vector<Replaceable*> started;
  for (Replaceable& file : files) {
    if (workbook.is_started(*file.exercise)) started.push_back(&file);
  }
  if (started.empty()) return;
  choose_backend(Backend::sim);
  ProgressBar bar("Checking your answers", started.size());
  parallel_for(started.size(), [&](std::size_t i) {
    const Exercise& exercise = *started[i]->exercise;
    const Verdict verdict =
        Checker().check(exercise, {workbook.copy_of(exercise), ""}, seed_of_answers);
    if (verdict.status == VerdictStatus::checker_failure) throw Error(verdict.details);
    started[i]->verdict = verdict.status;
    bar.advance();
  });
}

std::string why_ours(const Replaceable& file) {
  if (!file.verdict) return "not started";
  return fmt::format("does not {}: see '{} check {} --seed {}'",
                     file.verdict == VerdictStatus::compile_error ? "compile" : "pass",
                     command_name(), file.exercise->label(), seed_of_answers);
}

}  // namespace

Program with_passing_answers(Program stage) {
  const Desk desk(course_root());
  std::vector<Replaceable> files = replaceable_files(stage, desk.catalogue);
  if (files.empty()) {
    throw Error(
        fmt::format("--mine is for a stage that is built from its exercises, as 16_gpt2 "
                    "is, and {} is not.",
                    stage.name));
  }
  check_started(files, desk.workbook);

  std::string rows;
  for (const Replaceable& file : files) {
    const std::string& name = file.exercise->name;
    if (file.verdict != VerdictStatus::passed) {
      rows += fmt::format("  ours   {:<18} {}\n", name, why_ours(file));
      continue;
    }
    const std::string answer = display_path(desk.workbook.copy_of(*file.exercise));
    std::replace(stage.sources.begin(), stage.sources.end(), file.ours, fs::path(answer));
    stage.answers[answer] = name;
    rows += fmt::format("  {}  {:<18} {}\n", styled("yours", Style::green, stderr), name, answer);
  }
  fmt::print(stderr, "Your answers are {} of the {} steps of {}:\n{}", stage.answers.size(),
             files.size(), stage.name, rows);
  return stage;
}

}  // namespace lab
