#include "course/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>
#include <tuple>

#include "build/locations.hpp"
#include "build/stages.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

void load_children(const fs::path& parent, std::vector<Exercise>& exercises) {
  if (!fs::is_directory(parent)) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    std::error_code unreadable;
    if (fs::exists(entry.path() / "exercise.toml", unreadable)) {
      exercises.push_back(load_exercise(entry.path()));
    }
  }
}

void load_stages(const fs::path& root, std::vector<Exercise>& exercises) {
  for (const Stage& stage : list_stages(root)) load_children(stage.folder / "exercises", exercises);
}

}  // namespace

std::vector<fs::path> private_folders() {
  std::vector<fs::path> folders;
  std::istringstream list(environment_variable("LAB_EXERCISES").value_or(""));
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

Catalogue::Catalogue(const fs::path& root, const std::vector<fs::path>& others) {
  load_stages(root, exercises_);
  for (const fs::path& folder : others) {
    if (!fs::is_directory(folder))
      throw Error("there is no folder of exercises " + folder.string());
    load_children(folder, exercises_);
    load_stages(folder, exercises_);
  }
  std::sort(exercises_.begin(), exercises_.end(), [](const Exercise& a, const Exercise& b) {
    return std::tie(a.stage, a.order, a.name) < std::tie(b.stage, b.order, b.name);
  });
  for (const Exercise& exercise : exercises_) {
    const Exercise* first = named(exercise.name);
    if (first == &exercise) continue;
    throw Error(fmt::format("two exercises are named '{}': {} and {}", exercise.name,
                            display_path(first->folder), display_path(exercise.folder)));
  }
}

const Exercise* Catalogue::named(const std::string& name) const {
  for (const Exercise& exercise : exercises_) {
    if (to_lower(exercise.name) == to_lower(name)) return &exercise;
  }
  return nullptr;
}

const Exercise& Catalogue::find(const std::string& name) const {
  const std::string wanted = ends_with(name, ".cu") ? fs::path(name).stem().string() : name;
  if (const Exercise* exercise = named(wanted)) return *exercise;
  std::vector<std::string> names;
  for (const Exercise& exercise : exercises_) names.push_back(exercise.name);
  throw Error(fmt::format("there is no exercise '{}'.{}", name, did_you_mean(wanted, names)));
}

std::vector<Exercise> exercises_named(const std::string& word) {
  // A folder is loaded by itself, so that another exercise's broken manifest is not in the way.
  if (fs::exists(fs::path(word) / "exercise.toml")) return {load_exercise(word)};
  const Catalogue catalogue(course_root());
  const auto stage = find_stage(course_root(), word);
  if (!stage || catalogue.named(word) != nullptr) return {catalogue.find(word)};

  const std::vector<Exercise>& all = catalogue.exercises();
  std::vector<Exercise> of_stage;
  std::copy_if(all.begin(), all.end(), std::back_inserter(of_stage),
               [&](const Exercise& exercise) { return exercise.stage == stage->name; });
  if (of_stage.empty()) throw Error(stage->name + " has no exercises");
  return of_stage;
}

}  // namespace lab
