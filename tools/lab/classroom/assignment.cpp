#include "classroom/assignment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "build/locations.hpp"
#include "classroom/plain_text.hpp"
#include "classroom/points.hpp"
#include "course/catalogue.hpp"
#include "course/manifest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr std::int64_t format_version = 1;
constexpr double max_points = 100'000;

AssignedExercise read_exercise(const Manifest& table) {
  table.allow_only({"name", "points"});
  const std::string name = table.text("name");
  const double points = table.number("points");
  if (!(points >= 0 && points <= max_points)) {
    throw table.error(
        fmt::format("the points for {} must be from 0 to {}", name, format_points(max_points)));
  }
  return {to_lower(name), round_points(points)};
}

Assignment read_tables(const Manifest& file) {
  file.require_format(format_version);
  file.allow_only({"format", "title", "seed", "partial_credit", "exercise"});
  if (file.integer("seed") < 0) throw file.error("the seed must not be negative");
  Assignment assignment{file.text("title"),
                        static_cast<std::uint64_t>(file.integer("seed")),
                        file.boolean("partial_credit"),
                        {}};
  std::set<std::string> names;
  for (const Manifest& table : file.tables("exercise")) {
    const auto& name = assignment.exercises.emplace_back(read_exercise(table)).name;
    if (!names.insert(name).second) throw table.error(name + " is listed twice");
  }
  if (assignment.max_score() == 0) throw file.error("no [[exercise]] has any points");
  return assignment;
}

// TOML's quoted strings are JSON's.
std::string toml_string(const std::string& text) { return nlohmann::json(plain_text(text)).dump(); }

}  // namespace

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
)",
      format_version, toml_string(assignment.title), assignment.seed, assignment.partial_credit);
  for (const auto& exercise : assignment.exercises) {
    text += fmt::format("\n[[exercise]]\nname = {}\npoints = {}\n", toml_string(exercise.name),
                        format_points(exercise.points));
  }
  return text;
}

std::vector<Exercise> load_checks(const fs::path& folder, const Assignment& assignment) {
  std::vector<Exercise> exercises;
  try {
    const Catalogue checks(fs::absolute(folder) / checks_folder_name, {});
    for (const auto& name : assignment.names()) exercises.push_back(checks.find(name));
  } catch (const Error& error) {
    throw Error(fmt::format("{}\n'{} assign --out DIR' copies the checks of an edited assignment.",
                            error.what(), command_name()));
  }
  return exercises;
}

}  // namespace lab
