// What the student's commands share: the course, the workbook, and the exercise in hand.
#pragma once

#include <string>

#include "course/catalogue.hpp"
#include "course/workbook.hpp"

namespace lab {

struct Desk {
  explicit Desk(const fs::path& root) : catalogue(root), workbook(root / "work") {}

  // The named exercise, else the next unsolved one. If none is left, says so and returns null.
  const Exercise* choose(const std::string& name) const;

  // Starts the exercise if need be, and prints its task and which file to edit.
  void open(const Exercise& exercise);

  Catalogue catalogue;
  Workbook workbook;
};

}  // namespace lab
