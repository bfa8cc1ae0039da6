// Fills one column of the instructor's own Canvas or Moodle export.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "classroom/gradebook/layout.hpp"

namespace lab {

struct Mark {
  Student student;
  std::optional<double> score;  // none where the grader failed
};

struct FilledGradebook {
  std::string text;
  std::string heading;               // of the column that was filled in
  std::vector<std::string> remarks;  // what the instructor should know before importing it
};

class Gradebook {
 public:
  // Throws an error that names the file if it cannot be filled in.
  Gradebook(const std::filesystem::path& file, ColumnChoice choice);

  FilledGradebook fill(const std::vector<Mark>& marks, double max_score) const;

 private:
  std::optional<std::size_t> row_of(const Student& student) const;
  std::string number_cell(double number) const;
  std::string with_cells(const std::vector<std::optional<std::string>>& cell_of_row) const;

  ColumnChoice choice_;
  std::string text_;
  Table table_;
  Layout layout_;
};

}  // namespace lab
