// An assignment's folder: the file that the instructor edits, and the checks as they were assigned.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "course/exercise.hpp"

namespace lab {

struct AssignedExercise {
  std::string name;
  double points = 0;
};

struct Assignment {
  std::string title;
  std::uint64_t seed = 0;
  bool partial_credit = true;
  std::vector<AssignedExercise> exercises;

  [[nodiscard]] double max_score() const;
  [[nodiscard]] std::vector<std::string> names() const;
};

inline constexpr const char* assignment_file_name = "assignment.toml";
// Laid out like a course. Later changes to the course do not change a regrade.
inline constexpr const char* checks_folder_name = "checks";

// Throws an error that names the file, the line and what is wrong there.
Assignment read_assignment(const std::filesystem::path& file);
std::string assignment_text(const Assignment& assignment);

// The exercises in `folder`'s checks, in the assignment's order.
std::vector<Exercise> load_checks(const std::filesystem::path& folder,
                                  const Assignment& assignment);

}  // namespace lab
