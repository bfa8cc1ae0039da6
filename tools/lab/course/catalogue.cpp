#include "course/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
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

bool is_recent_in(const fs::path& root, const Exercise& exercise) {
  std::error_code elsewhere;
  return is_recent_stage(exercise.stage) && !fs::exists(exercise.folder / namesake_marker) &&
         fs::equivalent(exercise.folder.parent_path(), root / exercise.stage / "exercises",
                        elsewhere);
}

void shadow_namesakes(std::vector<Exercise>& exercises) {
  std::map<std::pair<std::string, bool>, const Exercise*> seen;
  for (const Exercise& exercise : exercises) {
    const auto [first, is_new] =
        seen.insert({{to_lower(exercise.name), exercise.is_recent}, &exercise});
    if (is_new) continue;
    throw Error(fmt::format("two exercises are named '{}': {} and {}", exercise.name,
                            display_path(first->second->folder), display_path(exercise.folder)));
  }
  for (Exercise& exercise : exercises) {
    exercise.is_shadowed = exercise.is_recent && seen.count({to_lower(exercise.name), false}) > 0;
  }
}

}  // namespace

// By name, because instructors have added stages with the same numbers to their copies.
bool is_recent_stage(const std::string& stage) {
  static const std::set<std::string> recent = {"09_occupancy", "10_stencil", "11_scan",
                                               "12_sort",      "13_matmul",  "14_tensor_cores",
                                               "15_attention", "16_gpt2"};
  return recent.count(stage) > 0;
}

void require_distinct_files(const std::vector<Exercise>& exercises) {
  std::map<std::string, const Exercise*> owners;
  for (const Exercise& exercise : exercises) owners[to_lower(exercise.answer_name())] = &exercise;
  for (const Exercise& exercise : exercises) {
    for (const std::string& file : exercise.further_files) {
      const auto [owner, is_new] = owners.emplace(to_lower(file), &exercise);
      if (is_new) continue;
      throw Error(fmt::format("{} has the name of a file of the answer to {}: rename it",
                              display_path(exercise.further_starters() / file),
                              owner->second->name));
    }
  }
}

std::vector<fs::path> private_folders() {
  std::vector<fs::path> folders;
  std::istringstream list(environment_variable("LAB_EXERCISES").value_or(""));
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

Catalogue::Catalogue(const fs::path& root, const std::vector<fs::path>& others) : root_(root) {
  load_stages(root, exercises_);
  for (Exercise& exercise : exercises_) exercise.is_recent = is_recent_in(root, exercise);
  for (const fs::path& folder : others) {
    if (!fs::is_directory(folder))
      throw Error("there is no folder of exercises " + folder.string());
    load_children(folder, exercises_);
    load_stages(folder, exercises_);
  }
  std::sort(exercises_.begin(), exercises_.end(), [](const Exercise& a, const Exercise& b) {
    return std::tie(a.stage, a.order, a.name) < std::tie(b.stage, b.order, b.name);
  });
  shadow_namesakes(exercises_);
  require_distinct_files(exercises_);
}

const Exercise* Catalogue::named(const std::string& name) const {
  const std::string wanted = to_lower(name);
  const Exercise* in_stage = nullptr;
  for (const Exercise& exercise : exercises_) {
    if (to_lower(exercise.label()) == wanted) return &exercise;
    if (to_lower(exercise.stage + "/" + exercise.name) == wanted) in_stage = &exercise;
  }
  return in_stage;
}

const Exercise& Catalogue::find(const std::string& name) const {
  const std::string wanted = ends_with(name, ".cu") ? fs::path(name).stem().string() : name;
  if (const Exercise* exercise = named(wanted)) return *exercise;
  std::vector<std::string> names;
  names.reserve(exercises_.size());
  for (const Exercise& exercise : exercises_) names.push_back(exercise.label());
  throw Error(fmt::format("there is no exercise '{}'.{}", name, did_you_mean(wanted, names)));
}

std::optional<std::string> Catalogue::stage_named(const std::string& word) const {
  if (const auto stage = find_stage(root_, word)) return stage->name;
  const std::string wanted = to_lower(word);
  for (const Exercise& exercise : exercises_) {
    const std::string stage = to_lower(exercise.stage);
    if (!is_stage_name(stage)) continue;
    const std::string number = stage.substr(0, 2);
    if (wanted == stage || number + "_" + wanted == stage || wanted == number ||
        "0" + wanted == number) {
      return exercise.stage;
    }
  }
  return std::nullopt;
}

std::vector<Exercise> exercises_named(const std::string& word) {
  // A folder is loaded by itself, so that another exercise's broken manifest is not in the way.
  if (fs::exists(fs::path(word) / "exercise.toml")) {
    Exercise exercise = load_exercise(word);
    exercise.is_recent = is_recent_in(course_root(), exercise);
    return {exercise};
  }
  const Catalogue catalogue(course_root());
  const auto stage = catalogue.stage_named(word);
  if (!stage || catalogue.named(word) != nullptr) return {catalogue.find(word)};

  const std::vector<Exercise>& all = catalogue.exercises();
  std::vector<Exercise> of_stage;
  std::copy_if(all.begin(), all.end(), std::back_inserter(of_stage),
               [&](const Exercise& exercise) { return exercise.stage == *stage; });
  if (of_stage.empty()) throw Error(*stage + " has no exercises");
  return of_stage;
}

}  // namespace lab
