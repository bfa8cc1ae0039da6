// The commands around the verdict: list, start, hint and solution.
#include "check/desk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build/locations.hpp"
#include "check/checker.hpp"
#include "check/commands.hpp"
#include "check/reading.hpp"
#include "course/source_text.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

void print_lines(const Lines& lines) { fmt::print("{}\n", join(lines, "\n")); }

// Only a terminal has a width: a pipe or a file gets the text as it is.
void print_wrapped(const std::string& text) {
  print_lines(is_terminal(stdout) ? wrap(text, terminal_size(stdout).width) : Lines{text});
}

const char* state_of(const Exercise& exercise, const Workbook& workbook) {
  if (workbook.is_solved(exercise)) return "solved";
  return workbook.is_started(exercise) ? "started" : "new";
}

void print_json(const Desk& desk, const fs::path& root) {
  const auto path_of = [&](const fs::path& file) -> nlohmann::json {
    if (!fs::exists(file)) return nullptr;
    return path_from(root, file);
  };
  auto list = nlohmann::json::array();
  for (const Exercise& exercise : desk.catalogue.exercises()) {
    list.push_back({{"name", exercise.label()},
                    {"stage", exercise.stage},
                    {"title", exercise.title},
                    {"state", state_of(exercise, desk.workbook)},
                    {"cases", exercise.cases},
                    {"task", path_of(exercise.task())},
                    {"starter", path_of(exercise.starter())},
                    {"solution", path_of(exercise.solution())}});
  }
  fmt::print("{}\n", list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_table(const Desk& desk) {
  print_lines(desk.rows_by_stage([&](const Exercise& exercise) {
    return fmt::format("  {}  {}", desk.state_cell(exercise), desk.label_and_title(exercise));
  }));
  fmt::print("\n{} of {} solved.\n", desk.solved_count(), desk.catalogue.exercises().size());
  if (const Exercise* next = desk.workbook.next(desk.catalogue)) {
    fmt::print("Next: {} start {}\n", command_name(), plain_text(next->label()));
  }
}

// The first that is unsolved, or else the last. Null if there is no such stage with exercises.
const Exercise* next_of_stage(const Desk& desk, const std::string& name) {
  const auto stage = desk.catalogue.stage_named(name);
  const Exercise* found = nullptr;
  for (const Exercise& exercise : desk.catalogue.exercises()) {
    if (exercise.stage != stage) continue;
    found = &exercise;
    if (!desk.workbook.is_solved(exercise)) break;
  }
  return found;
}

}  // namespace

std::string Desk::label_and_title(const Exercise& exercise) const {
  std::size_t longest = 0;
  for (const Exercise& other : catalogue.exercises())
    longest = std::max(longest, other.label().size());
  return plain_text(
      fmt::format("{:{}}  {}", exercise.label(), longest, replace_all(exercise.title, "\n", " ")));
}

Lines Desk::rows_by_stage(const std::function<std::string(const Exercise&)>& row) const {
  Lines lines;
  std::string stage;
  for (const Exercise& exercise : catalogue.exercises()) {
    if (exercise.stage != stage) {
      stage = exercise.stage;
      lines.push_back(styled(plain_text(stage), Style::bold));
    }
    lines.push_back(row(exercise));
  }
  return lines;
}

const Exercise* Desk::choose(const std::string& name) const {
  if (!name.empty()) {
    const Exercise* of_stage =
        catalogue.named(name) == nullptr ? next_of_stage(*this, name) : nullptr;
    return of_stage != nullptr ? of_stage : &catalogue.find(name);
  }
  if (catalogue.exercises().empty()) throw Error("this course has no exercises");
  const Exercise* next = workbook.next(catalogue);
  if (next == nullptr) fmt::print("You have solved every exercise.\n");
  return next;
}

void Desk::open(const Exercise& exercise) {
  const bool had_copy = workbook.is_started(exercise);
  workbook.start(exercise);
  print_lines(is_terminal(stdout) ? task_lines(exercise, terminal_size(stdout).width)
                                  : Lines{plain_text(trim(read_text(exercise.task())))});
  print_wrapped(fmt::format("\n{} {}", had_copy ? "Carry on with your copy," : "Edit",
                            styled(file_names(exercise), Style::bold)));
}

std::string Desk::file_names(const Exercise& exercise) const {
  std::vector<std::string> names;
  for (const fs::path& file : workbook.files_of(exercise)) names.push_back(display_path(file));
  return plain_text(join(names, ", "));
}

std::string Desk::state_cell(const Exercise& exercise) const {
  return styled(fmt::format("{:7}", state_of(exercise, workbook)),
                workbook.is_solved(exercise) ? Style::green : Style::dim);
}

std::size_t Desk::solved_count() const {
  return std::count_if(catalogue.exercises().begin(), catalogue.exercises().end(),
                       [&](const Exercise& exercise) { return workbook.is_solved(exercise); });
}

Status list_exercises(bool as_json) {
  const fs::path root = course_root();
  const Desk desk(root);
  if (as_json) {
    print_json(desk, root);
  } else {
    print_table(desk);
  }
  return Status::ok;
}

Status start_exercise(const std::string& name, bool reset) {
  Desk desk(writable_course_root());
  const Exercise* exercise = desk.choose(name);
  if (exercise == nullptr) return Status::ok;
  if (reset && desk.workbook.is_started(*exercise)) {
    for (const fs::path& backup : desk.workbook.back_up(*exercise)) {
      fmt::print("Your earlier copy is now {}\n", display_path(backup));
    }
    fmt::print("\n");
  }
  desk.open(*exercise);
  print_wrapped(fmt::format("Then run '{0} check', or leave '{0} watch' running.", command_name()));
  std::fflush(stdout);
  Checker().prepare(*exercise);  // while the student reads, so that the first verdict is quick
  return Status::ok;
}

Status show_hint(const std::string& name) {
  Desk desk(writable_course_root());
  const Exercise* exercise = desk.choose(name);
  if (exercise == nullptr) return Status::ok;
  const std::vector<std::string>& hints = exercise->hints;
  const std::size_t seen = desk.workbook.reveal_hint(*exercise);
  for (std::size_t i = 0; i < seen; ++i) {
    print_wrapped(hint_heading(*exercise, i));
    print_lines(is_terminal(stdout) ? hint_lines(*exercise, i, terminal_size(stdout).width)
                                    : Lines{plain_text(hints[i])});
    fmt::print("\n");
  }
  fmt::print("{}\n",
             seen < hints.size() ? "Ask again for the next one." : "There are no more hints.");
  return Status::ok;
}

Status show_solution(const std::string& name) {
  const Desk desk(course_root());
  // Someone who has just passed wants to compare, and not to have the next exercise spoilt.
  const Exercise* exercise = name.empty() ? desk.workbook.current(desk.catalogue) : nullptr;
  if (exercise == nullptr) exercise = desk.choose(name);
  if (exercise == nullptr) return Status::ok;
  if (!fs::exists(exercise->solution())) {
    throw Error(fmt::format("the solution of {} is not part of this handout", exercise->name));
  }
  print_note(display_path(exercise->solution()));
  std::string listing = read_text(exercise->solution());
  for (const auto& [path, text] : companions_of(*exercise, {exercise->solution(), ""})) {
    listing += fmt::format("\n// ---- {}\n{}", path, text);
  }
  fmt::print("{}", is_terminal(stdout) ? plain_text(listing) : listing);
  return Status::ok;
}

}  // namespace lab
