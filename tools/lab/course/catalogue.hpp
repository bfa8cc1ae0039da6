// All the exercises there are, found by looking at folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/exercise.hpp"

namespace lab {

// The folders that LAB_EXERCISES lists, separated by colons.
std::vector<std::filesystem::path> private_folders();

class Catalogue {
 public:
  // Finds root/STAGE/exercises/NAME, and NAME or STAGE/exercises/NAME in each private folder.
  // Throws if two exercises have one name.
  explicit Catalogue(const std::filesystem::path& root,
                     const std::vector<std::filesystem::path>& others = private_folders());

  // By stage, then by order.
  const std::vector<Exercise>& exercises() const { return exercises_; }

  // In any letter case. Null if there is none.
  const Exercise* named(const std::string& name) const;

  // Throws an error that suggests the nearest name if there is no such exercise.
  const Exercise& find(const std::string& name) const;

 private:
  std::vector<Exercise> exercises_;
};

// What a word on the command line stands for: an exercise's folder or name, or a whole stage.
std::vector<Exercise> exercises_named(const std::string& word);

}  // namespace lab
