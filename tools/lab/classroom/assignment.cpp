#include "classroom/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "build/locations.hpp"
#include "classroom/assign/folder_update.hpp"
#include "classroom/points.hpp"
#include "course/catalogue.hpp"
#include "course/manifest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

constexpr std::int64_t format_version = 1;
constexpr double max_points = 100'000;

constexpr const char* leak_key = "leak_deduction_percent";

std::optional<double> read_leak_deduction(const Manifest& table) {
  if (!table.has(leak_key)) return std::nullopt;
  const double percent = table.number(leak_key);
  if (percent >= 0 && percent <= 100) return percent;
  throw table.error(fmt::format("{} must be from 0 to 100", leak_key));
}

std::map<std::string, double> read_weights(const Manifest& table) {
  std::map<std::string, double> weights;
  for (const std::string& name : table.keys()) {
    const double weight = weights[name] = table.number(name);
    if (weight >= 0 && weight <= max_points) continue;
    throw table.error(
        fmt::format("the weight of '{}' must be from 0 to {}", name, format_points(max_points)));
  }
  return weights;
}

std::string read_visibility(const Manifest& file) {
  const std::vector<std::string> known = {"visible", "after_due_date", "after_published",
                                          never_shown};
  std::string visibility = file.text("show_hidden");
  if (std::count(known.begin(), known.end(), visibility) > 0) return visibility;
  throw file.error(
      fmt::format("show_hidden must be one of {}, and not '{}'", join(known, ", "), visibility));
}

AssignedExercise read_exercise(const Manifest& table, const Manifest& file) {
  table.allow_only({"name", "points", "hidden", "weights", leak_key});
  const std::string name = table.text("name");
  const double points = table.number("points");
  if (!(points >= 0 && points <= max_points)) {
    throw table.error(
        fmt::format("the points for {} must be from 0 to {}", name, format_points(max_points)));
  }
  AssignedExercise exercise{to_lower(name), round_points(points)};
  if (table.has("hidden")) {
    for (const std::string& hidden : table.texts("hidden")) {
      if (!exercise.hides(hidden)) exercise.hidden.push_back(hidden);
    }
  }
  if (table.has("weights")) exercise.weights = read_weights(table.table("weights"));
  exercise.leak_deduction_percent = read_leak_deduction(table.has(leak_key) ? table : file);
  return exercise;
}

Assignment read_tables(const Manifest& file) {
  file.require_format(format_version);
  file.allow_only({"format", "title", "seed", "partial_credit", "require_progress", "show_hidden",
                   leak_key, "exercise", "late", "speed"});
  if (file.integer("seed") < 0) throw file.error("the seed must not be negative");
  Assignment assignment{file.text("title"),
                        static_cast<std::uint64_t>(file.integer("seed")),
                        file.boolean("partial_credit"),
                        {}};
  if (file.has("require_progress")) assignment.require_progress = file.boolean("require_progress");
  if (file.has("show_hidden")) assignment.show_hidden = read_visibility(file);
  std::set<std::string> names;
  for (const Manifest& table : file.tables("exercise")) {
    const auto& name = assignment.exercises.emplace_back(read_exercise(table, file)).name;
    if (!names.insert(name).second) throw table.error(name + " is listed twice");
  }
  if (assignment.max_score() == 0) throw file.error("no [[exercise]] has any points");
  return assignment;
}

// TOML's quoted strings are JSON's.
std::string toml_string(const std::string& text) { return nlohmann::json(plain_text(text)).dump(); }

void require_case(const Exercise& exercise, const std::string& name) {
  if (std::count(exercise.cases.begin(), exercise.cases.end(), name) > 0) return;
  throw Error(fmt::format("{}: {} has no case '{}'. Its cases are '{}'.", assignment_file_name,
                          exercise.name, name, join(exercise.cases, "', '")));
}

}  // namespace

bool AssignedExercise::hides(const std::string& case_name) const {
  return std::count(hidden.begin(), hidden.end(), case_name) > 0;
}

double AssignedExercise::weight(const std::string& case_name) const {
  const auto found = weights.find(case_name);
  return found == weights.end() ? 1 : found->second;
}

double Assignment::max_score() const {
  double sum = 0;
  for (const auto& exercise : exercises) sum += exercise.points;
  return round_points(sum);
}

std::vector<std::string> Assignment::names() const {
  std::vector<std::string> all(exercises.size());
  std::transform(exercises.begin(), exercises.end(), all.begin(),
                 [](const AssignedExercise& exercise) { return exercise.name; });
  return all;
}

Assignment read_assignment(const fs::path& file) {
  try {
    return read_tables(Manifest(file));
  } catch (const Error& error) {
    throw Error(error.what(), Status::unusable);  // a bad file here is never a wrong answer
  }
}

std::string assignment_text(const Assignment& assignment) {
  std::string text = fmt::format(
      R"(# Edit freely. `grade` reads this file each time; to bring the handout and the autograder up to
# date, run `assign --out` on this folder again, with no exercises.
format = {}
title = {}  # also the column that --gradebook fills in a Canvas export
seed = {}  # gives every student the same inputs; the handout does not hold it
partial_credit = {}  # points for each case that passes; false: all or nothing
require_progress = {}  # no points without passing a case that the starter fails
show_hidden = {}  # or "visible", "after_due_date", "hidden"
# leak_deduction_percent = 20  # what a leak costs, in place of every case that has it

# An [[exercise]] may also hide and weigh its cases, which `list --json` names:
# hidden = ["awkward lengths"]
# weights = {{ "awkward lengths" = 3 }}
)",
      format_version, toml_string(assignment.title), assignment.seed, assignment.partial_credit,
      assignment.require_progress, toml_string(assignment.show_hidden));
  for (const auto& exercise : assignment.exercises) {
    text += fmt::format("\n[[exercise]]\nname = {}\npoints = {}\n", toml_string(exercise.name),
                        format_points(exercise.points));
  }
  return text + fmt::format(R"(
# A late policy and points for speed: see docs/grading.md.
# [late]
# percent_per_day = 10
#
# [[speed]]  # with `grade --gpu`
# exercise = {}
# within = 1.5  # times the solution's time
# points = 2
)",
                            toml_string(assignment.exercises.at(0).name));
}

void require_known_cases(const Assignment& assignment, const std::vector<Exercise>& exercises) {
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const AssignedExercise& rules = assignment.exercises.at(index);
    const std::vector<std::string>& cases = exercises[index].cases;
    for (const std::string& name : rules.hidden) require_case(exercises[index], name);
    for (const auto& weight : rules.weights) require_case(exercises[index], weight.first);
    if (rules.hidden.size() == cases.size()) {
      throw Error(fmt::format("{}: {} needs a case that is not hidden, for students to check by",
                              assignment_file_name, rules.name));
    }
    const auto has_weight = [&](const std::string& name) { return rules.weight(name) > 0; };
    if (std::none_of(cases.begin(), cases.end(), has_weight)) {
      throw Error(
          fmt::format("{}: no case of {} has any weight", assignment_file_name, rules.name));
    }
  }
}

std::vector<Exercise> load_checks(const fs::path& folder, const Assignment& assignment) {
  finish_update(folder);
  std::vector<Exercise> exercises;
  try {
    const Catalogue checks(fs::absolute(folder) / checks_folder_name, {});
    for (const auto& name : assignment.names()) exercises.push_back(checks.find(name));
  } catch (const Error& error) {
    throw Error(fmt::format("{}\n'{} assign --out DIR' copies the checks of an edited assignment.",
                            error.what(), command_name()));
  }
  require_known_cases(assignment, exercises);
  return exercises;
}

}  // namespace lab
