#include "classroom/assign/assign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "build/locations.hpp"
#include "build/stages.hpp"
#include "classroom/assign/bundles.hpp"
#include "classroom/points.hpp"
#include "classroom/submissions/names.hpp"
#include "course/catalogue.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr double default_points = 10;
constexpr const char* handout_name = "handout";

// Beside the copy of an exercise that only has the name of one of the course's.
constexpr const char* namesake_marker = "not-the-courses";

void require_stage_name(const Exercise& exercise) {
  if (is_stage_name(exercise.stage)) return;
  throw Error(fmt::format("{}: the stage must be a name such as 02_vector_add, and not '{}'",
                          display_path(exercise.manifest()), exercise.stage));
}

std::vector<Exercise> choose_exercises(const std::vector<std::string>& names) {
  std::vector<Exercise> chosen;
  for (const auto& name : names) {
    for (const Exercise& exercise : exercises_named(name)) {
      require_stage_name(exercise);
      const auto rival = std::find_if(chosen.begin(), chosen.end(), [&](const Exercise& other) {
        return loose_name(other.name) == loose_name(exercise.name);
      });
      if (rival == chosen.end()) {
        chosen.push_back(exercise);
      } else if (!fs::equivalent(rival->folder, exercise.folder)) {
        throw Error(fmt::format("grade could not tell answers to {} and {} apart: rename one",
                                display_path(rival->folder), display_path(exercise.folder)));
      }
    }
  }
  return chosen;
}

Bundle namesake_markers(const std::vector<Exercise>& exercises, const Catalogue& course) {
  Bundle markers;
  for (const Exercise& exercise : exercises) {
    const Exercise* original = course.named(exercise.name);
    if (original != nullptr && !fs::equivalent(original->folder, exercise.folder))
      markers.push_back({place_of(exercise) / namesake_marker, ""});
  }
  return markers;
}

// An exercise that was given by its folder is in no catalogue, and keeps the copy made of it then.
std::vector<std::string> names_to_update(const fs::path& out, const Catalogue& course) {
  std::vector<std::string> names = read_assignment(out / assignment_file_name).names();
  if (!fs::is_directory(out / checks_folder_name)) return names;
  const Catalogue copies(out / checks_folder_name, {});
  for (const Exercise& copy : copies.exercises()) {
    if (course.named(copy.name) != nullptr && !fs::exists(copy.folder / namesake_marker)) continue;
    if (std::count(names.begin(), names.end(), to_lower(copy.name)) == 0) continue;
    print_note(fmt::format("{} is not from the course or LAB_EXERCISES, so it stays as assigned.",
                           copy.name));
    std::replace(names.begin(), names.end(), to_lower(copy.name), copy.folder.string());
  }
  return names;
}

Assignment new_assignment(const AssignOptions& options, const std::vector<Exercise>& exercises) {
  Assignment assignment;
  const fs::path folder = normal_path(options.out);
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
  const Catalogue course(course_root());
  const auto exercises =
      choose_exercises(options.names.empty() ? names_to_update(out, course) : options.names);
  const Assignment asked = new_assignment(options, exercises);
  const Assignment assignment = is_update ? read_assignment(file) : asked;
  require_agreement(assignment, asked, options);

  Bundle checks = checks_bundle(exercises);
  append(checks, namesake_markers(exercises, course));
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
