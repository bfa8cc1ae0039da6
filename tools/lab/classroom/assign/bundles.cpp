#include "classroom/assign/bundles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "build/locations.hpp"
#include "classroom/assign/hidden_cases.hpp"
#include "classroom/assign/templates.hpp"
#include "classroom/points.hpp"
#include "classroom/reports/gradescope_results.hpp"
#include "course/catalogue.hpp"
#include "course/exercise_files.hpp"
#include "course/includes.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

bool is_executable(const fs::path& file) {
  return (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

// The file or folder root/path, but for `left_out`, hidden files and build trees.
Bundle copy_of(const fs::path& root, const fs::path& path, const fs::path& left_out = {}) {
  const fs::path source = root / path;
  if (path == left_out || starts_with(path.filename().string(), ".")) return {};
  if (fs::is_regular_file(source)) return {{path, read_file(source), is_executable(source)}};
  if (!fs::is_directory(source) || fs::exists(source / "CMakeCache.txt")) return {};
  const std::set<fs::path> children(fs::directory_iterator(source), {});
  Bundle bundle;
  for (const auto& child : children)
    append(bundle, copy_of(root, path / child.filename(), left_out));
  return bundle;
}

Bundle tool_sources(const fs::path& left_out) {
  Bundle bundle;
  for (const char* path : {"lab", "CMakeLists.txt", "LICENSE", "cmake", "common", "tools/harness",
                           "tools/lab", "tools/sim"}) {
    if (!fs::exists(bundled_course() / path)) {
      throw Error(fmt::format("a handout needs {}, which is missing from {}", path,
                              bundled_course().string()));
    }
    append(bundle, copy_of(bundled_course(), path, left_out));
  }
  return bundle;
}

std::string as_markdown(const std::string& text) {
  return std::regex_replace(replace_all(plain_text(text), "\n", " "),
                            std::regex(R"([\\`*_\[\]<>&#~$])"), R"(\$&)");
}

// A link to a part of the course that the handout lacks becomes plain text.
void unlink_pages_left_out(Bundle& bundle) {
  static const std::regex link(
      R"(\[([^\[\]]{1,200})\]\((\.\./[^)#\s]{1,200}|\w{1,200}\.md)[^)\s]{0,200}\))");
  std::set<fs::path> held;
  for (const auto& file : bundle) held.insert(file.path);
  for (auto& page : bundle) {
    if (!ends_with(page.path, ".md")) continue;
    const std::string text = page.content;
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found) {
      const fs::path target = fs::path(page.path).parent_path() / found->str(2);
      if (held.count(target.lexically_normal()) == 0)
        page.content = replace_all(page.content, found->str(), found->str(1));
    }
  }
}

// An instructor's folder may hold anything, so students get only what its lesson links to.
Bundle own_lesson(const fs::path& folder) {
  const std::string lesson = read_file(folder / "README.md");
  const std::vector<fs::path> files = visible_files(folder);
  const auto find = [&](const std::string& path) -> std::optional<std::string> {
    const bool is_public = std::count(files.begin(), files.end(), fs::path(path)) > 0 &&
                           !starts_with(path, "exercises/") && !is_named_as_secret(path);
    return is_public ? std::optional(read_file(folder / path)) : std::nullopt;
  };
  SourceFiles linked;
  for (const fs::path& file : files) {
    if (!contains(lesson, "](" + file.string() + ")")) continue;
    if (const auto text = find(file)) linked[file] = *text;
  }
  SourceFiles shipped = with_included_files(std::move(linked), find, files.size());
  shipped["README.md"] = lesson;
  Bundle bundle;
  for (const auto& [path, text] : shipped) bundle.push_back({folder.filename() / path, text});
  return bundle;
}

Bundle lesson_of(const Exercise& exercise, const fs::path& out) {
  const fs::path stage = exercise.stage;
  if (fs::is_directory(course_root() / stage)) {
    return copy_of(course_root(), stage, stage / "exercises");
  }
  std::vector<fs::path> roots = private_folders();
  roots.insert(roots.begin(), exercise.folder.parent_path().parent_path().parent_path());
  roots.push_back(out / handout_folder_name);  // where the original is out of sight
  for (const fs::path& root : roots) {
    if (fs::exists(root / stage / "README.md")) return own_lesson(root / stage);
  }
  return {};
}

Bundle handed_out(const Exercise& exercise, const std::vector<std::string>& hidden) {
  const fs::path place = place_of(exercise);
  Bundle bundle = public_bundle(exercise);
  if (is_recent_stage(exercise.stage) && !exercise.is_recent) {
    bundle.push_back({place / namesake_marker, ""});
  }
  if (hidden.empty()) return bundle;
  for (PackedFile& file : bundle) {
    if (file.path == place / "check.cu") file.content = check_without(exercise, hidden);
    if (file.path == place / "exercise.toml") file.content = manifest_without(exercise, hidden);
  }
  return bundle;
}

std::string rules_of(const Assignment& assignment) {
  std::string rules = assignment.partial_credit
                          ? "Each case that passes earns its share of the points."
                          : "An exercise earns its points when all its cases pass.";
  if (assignment.partial_credit && assignment.require_progress) {
    rules += "\nAn answer earns nothing unless it passes a case that the starter fails.";
  }
  for (const AssignedExercise& exercise : assignment.exercises) {
    if (exercise.hidden.empty()) continue;
    rules += fmt::format("\n`{}` is also graded on {} that `./lab check` lacks.", exercise.name,
                         count_of(exercise.hidden.size(), "hidden case"));
  }
  return rules;
}

std::string handout_readme(const Assignment& assignment, const std::vector<Exercise>& exercises,
                           const Bundle& lessons) {
  std::string rows;
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const Exercise& exercise = exercises[index];
    const std::string page = exercise.stage + "/README.md";
    const bool has_lesson = std::any_of(lessons.begin(), lessons.end(),
                                        [&](const PackedFile& file) { return file.path == page; });
    std::vector<std::string> files = exercise.further_files;
    files.insert(files.begin(), exercise.answer_name());
    rows += fmt::format(
        "| [{}]({}/task.md) | {} | {} | `work/{}` |\n", exercise.name, place_of(exercise).string(),
        format_points(assignment.exercises[index].points),
        has_lesson ? fmt::format("[{}]({})", exercise.stage, page) : "", join(files, "`, `work/"));
  }
  return fill_template(
      "handout/README.md",
      {{"TITLE", as_markdown(assignment.title)}, {"ROWS", rows}, {"RULES", rules_of(assignment)}});
}

}  // namespace

void append(Bundle& bundle, const Bundle& more) {
  bundle.insert(bundle.end(), more.begin(), more.end());
}

fs::path place_of(const Exercise& exercise) {
  return fs::path(exercise.stage) / "exercises" / exercise.name;
}

Bundle public_bundle(const Exercise& exercise) {
  Bundle bundle;
  for (const fs::path& file : exercise.public_files()) {
    bundle.push_back({place_of(exercise) / path_from(exercise.folder, file), read_file(file)});
  }
  return bundle;
}

Bundle handout_bundle(const Assignment& assignment, const std::vector<Exercise>& exercises,
                      const fs::path& out) {
  Bundle bundle = tool_sources("tools/lab/classroom");
  for (const char* path : {"docs/setup.md", "docs/findings.md", "docs/profiler.md",
                           "docs/simulator.md", "environment.yml", "compile_flags.txt"}) {
    append(bundle, copy_of(bundled_course(), path));
  }
  std::set<std::string> stages;
  for (const Exercise& exercise : exercises) {
    if (stages.insert(exercise.stage).second) append(bundle, lesson_of(exercise, out));
  }
  bundle.push_back({"README.md", handout_readme(assignment, exercises, bundle)});
  unlink_pages_left_out(bundle);
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    append(bundle, handed_out(exercises[index], assignment.exercises[index].hidden));
  }
  return bundle;
}

Bundle autograder_bundle(const std::string& assignment, const std::vector<Exercise>& exercises) {
  Bundle graded = {{assignment_file_name, assignment}};
  for (const Exercise& exercise : exercises) {
    append(graded, inside(checks_folder_name, public_bundle(exercise)));
  }

  const std::string not_graded =
      gradescope_failure("The grader crashed, ran out of time, or was not set up.");
  Bundle bundle;
  for (const char* script : {"setup.sh", "run_autograder"}) {
    bundle.push_back(
        {script, fill_template(fs::path("autograder") / script, {{"NOT_GRADED", trim(not_graded)}}),
         true});
  }
  append(bundle, inside("assignment", graded));
  append(bundle, inside("course", tool_sources(templates_folder)));
  return bundle;
}

Bundle inside(const std::string& folder, Bundle bundle) {
  for (auto& file : bundle) file.path = folder + "/" + file.path;
  return bundle;
}

}  // namespace lab
