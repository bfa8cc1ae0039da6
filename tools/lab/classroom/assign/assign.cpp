#include "classroom/assign/assign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "build/locations.hpp"
#include "build/stages.hpp"
#include "classroom/assign/bundles.hpp"
#include "classroom/points.hpp"
#include "course/catalogue.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr double default_points = 10;
constexpr const char* handout_name = "handout";

bool includes(const std::vector<Exercise>& exercises, const std::string& name) {
  return std::any_of(exercises.begin(), exercises.end(),
                     [&](const Exercise& exercise) { return exercise.name == name; });
}

std::vector<Exercise> exercises_named(const std::string& name, const Catalogue& catalogue) {
  const std::vector<Exercise>& all = catalogue.exercises();
  if (fs::exists(fs::path(name) / "exercise.toml")) return {load_exercise(name)};
  const auto stage = find_stage(course_root(), name);
  if (!stage || includes(all, name)) return {catalogue.find(name)};

  std::vector<Exercise> of_stage;
  std::copy_if(all.begin(), all.end(), std::back_inserter(of_stage),
               [&](const Exercise& exercise) { return exercise.stage == stage->name; });
  if (of_stage.empty()) throw Error(stage->name + " has no exercises");
  return of_stage;
}

std::vector<Exercise> choose_exercises(const std::vector<std::string>& names) {
  const Catalogue catalogue(course_root());
  std::vector<Exercise> chosen;
  for (const auto& name : names) {
    for (const Exercise& exercise : exercises_named(name, catalogue)) {
      if (!includes(chosen, exercise.name)) chosen.push_back(exercise);
    }
  }
  return chosen;
}

// An exercise that was given by its folder is in no catalogue, and keeps the copy made of it then.
std::vector<std::string> names_to_update(const fs::path& out) {
  std::vector<std::string> names = read_assignment(out / assignment_file_name).names();
  if (!fs::is_directory(out / checks_folder_name)) return names;
  const Catalogue course(course_root());
  const Catalogue copies(out / checks_folder_name, {});
  for (const Exercise& copy : copies.exercises()) {
    if (includes(course.exercises(), copy.name)) continue;
    std::replace(names.begin(), names.end(), copy.name, copy.folder.string());
  }
  return names;
}

Assignment new_assignment(const AssignOptions& options, const std::vector<Exercise>& exercises) {
  Assignment assignment;
  const fs::path folder = (fs::absolute(options.out) / "").lexically_normal().parent_path();
  assignment.title = options.title.empty() ? folder.filename().string() : options.title;
  assignment.seed = std::random_device()();
  for (const Exercise& exercise : exercises) {
    assignment.exercises.push_back({to_lower(exercise.name), default_points});
  }
  return assignment;
}

// The instructor's edits and the seed are never overwritten.
void require_agreement(const Assignment& saved, const Assignment& asked,
                       const AssignOptions& options) {
  if (saved.names() == asked.names() && (options.title.empty() || options.title == saved.title))
    return;
  throw Error(fmt::format(
      "{0} holds another assignment. Choose another folder, or edit its {1} and run '{2} assign "
      "--out DIR' on it.",
      options.out, assignment_file_name, command_name()));
}

void require_unused(const fs::path& out) {
  for (const char* name : {checks_folder_name, handout_name, "handout.zip", "autograder.zip"}) {
    if (!fs::exists(out / name)) continue;
    throw Error(fmt::format("{} exists and is not an assignment's; choose another folder",
                            display_path(out / name)));
  }
}

// Exercises that are no longer assigned must not stay behind. Whatever else is there may.
void remove_exercises(const fs::path& root) {
  if (!fs::is_directory(root)) return;
  for (const Stage& stage : list_stages(root)) fs::remove_all(stage.folder / "exercises");
}

void write_bundle(const fs::path& folder, const Bundle& bundle) {
  remove_exercises(folder);
  const auto executable = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  for (const auto& file : bundle) {
    write_file(folder / file.path, file.content);
    if (file.executable) fs::permissions(folder / file.path, executable, fs::perm_options::add);
  }
}

void print_overview(const Assignment& assignment, const fs::path& out) {
  fmt::print("{}: {}, {} points, in {}\n", assignment.title,
             count_of(assignment.exercises.size(), "exercise"),
             format_points(assignment.max_score()), display_path(out));
  fmt::print(
      "  assignment.toml  title and points; after editing it, run '{} assign --out DIR'\n"
      "  handout.zip      for students; handout/ is the same, unpacked\n"
      "  autograder.zip   for Gradescope\n"
      "  checks/          for '{} grade'\n",
      command_name(), command_name());
}

}  // namespace

Status assign(const AssignOptions& options) {
  const fs::path out = options.out;
  const fs::path file = out / assignment_file_name;
  const bool is_update = fs::exists(file);
  if (!is_update && options.names.empty()) {
    throw Error(fmt::format("name the exercises or stages to assign; '{} list' shows them",
                            command_name()));
  }
  const auto exercises =
      choose_exercises(options.names.empty() ? names_to_update(out) : options.names);
  const Assignment asked = new_assignment(options, exercises);
  const Assignment assignment = is_update ? read_assignment(file) : asked;
  require_agreement(assignment, asked, options);

  const Bundle checks = checks_bundle(exercises);
  const Bundle handout = handout_bundle(assignment, exercises);
  const Bundle autograder = autograder_bundle(assignment, exercises);
  if (!is_update) {
    require_unused(out);
    write_file(file, assignment_text(assignment));
  }
  write_bundle(out / checks_folder_name, checks);
  write_bundle(out / handout_name, handout);
  write_file(out / "handout.zip", make_zip(inside(handout_name, handout)));
  write_file(out / "autograder.zip", make_zip(autograder));
  print_overview(assignment, out);
  return Status::ok;
}

}  // namespace lab
