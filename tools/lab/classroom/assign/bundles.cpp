#include "classroom/assign/bundles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "build/locations.hpp"
#include "classroom/assign/templates.hpp"
#include "classroom/plain_text.hpp"
#include "classroom/points.hpp"
#include "support/text.hpp"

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
  static const std::regex link(R"(\[([^\[\]]{1,200})\]\((\.\./[^)#\s]{1,200})[^)\s]{0,200}\))");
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

std::string handout_readme(const Assignment& assignment, const std::vector<Exercise>& exercises) {
  std::string rows;
  for (std::size_t index = 0; index < exercises.size(); ++index) {
    const Exercise& exercise = exercises[index];
    rows += fmt::format("| [{0}]({1}/task.md) | {2} | [{3}]({3}/README.md) | `work/{0}.cu` |\n",
                        exercise.name, place_of(exercise).string(),
                        format_points(assignment.exercises[index].points), exercise.stage);
  }
  const char* credit = assignment.partial_credit
                           ? "Each case that passes earns its share of the points."
                           : "An exercise earns its points when all its cases pass.";
  return fill_template(
      "handout/README.md",
      {{"TITLE", as_markdown(assignment.title)}, {"ROWS", rows}, {"CREDIT", credit}});
}

}  // namespace

void append(Bundle& bundle, const Bundle& more) {
  bundle.insert(bundle.end(), more.begin(), more.end());
}

fs::path place_of(const Exercise& exercise) {
  return fs::path(exercise.stage) / "exercises" / exercise.name;
}

Bundle checks_bundle(const std::vector<Exercise>& exercises) {
  Bundle bundle;
  for (const Exercise& exercise : exercises) {
    for (const auto& file : exercise.public_files()) {
      bundle.push_back({place_of(exercise) / file.filename(), read_file(file)});
    }
  }
  return bundle;
}

Bundle handout_bundle(const Assignment& assignment, const std::vector<Exercise>& exercises) {
  Bundle bundle = tool_sources("tools/lab/classroom");
  bundle.push_back({"README.md", handout_readme(assignment, exercises)});
  for (const char* path : {"docs/setup.md", "docs/findings.md", "docs/profiler.md",
                           "docs/simulator.md", "environment.yml", "compile_flags.txt"}) {
    append(bundle, copy_of(bundled_course(), path));
  }
  std::set<fs::path> stages;
  for (const Exercise& exercise : exercises) stages.insert(exercise.stage);
  for (const auto& stage : stages)
    append(bundle, copy_of(course_root(), stage, stage / "exercises"));
  unlink_pages_left_out(bundle);
  append(bundle, checks_bundle(exercises));
  return bundle;
}

Bundle autograder_bundle(const Assignment& assignment, const std::vector<Exercise>& exercises) {
  Bundle graded = inside(checks_folder_name, checks_bundle(exercises));
  graded.push_back({assignment_file_name, assignment_text(assignment)});

  Bundle bundle;
  for (const char* script : {"setup.sh", "run_autograder"}) {
    bundle.push_back({script, fill_template(fs::path("autograder") / script), true});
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
