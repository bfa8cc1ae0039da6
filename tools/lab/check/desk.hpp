// What the student's commands share: the course, the workbook, and the exercise in hand.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "course/workbook.hpp"

namespace lab {

struct Desk {
  explicit Desk(const fs::path& root) : catalogue(root), workbook(root / "work") {}

  // The named exercise, else the next unsolved one. If none is left, says so and returns null.
  const Exercise* choose(const std::string& name) const;

  // Starts the exercise if need be, and prints its task and which file to edit.
  void open(const Exercise& exercise);

  // Of the student's copies, as they would type them.
  std::string file_names(const Exercise& exercise) const;

  // "solved", "started" or "new", in its colour and of one width.
  std::string state_cell(const Exercise& exercise) const;

  std::size_t solved_count() const;

  // The exercise's label, padded to the longest, and its title.
  std::string label_and_title(const Exercise& exercise) const;

  // A row for each exercise, under the heading of its stage.
  std::vector<std::string> rows_by_stage(
      const std::function<std::string(const Exercise&)>& row) const;

  Catalogue catalogue;
  Workbook workbook;
};

}  // namespace lab
