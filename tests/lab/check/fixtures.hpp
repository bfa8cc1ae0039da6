// Answers made by editing a model exercise's solution, and small courses to run commands in.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "course/exercise.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/run_lab.hpp"
#include "support/text.hpp"

namespace lab::testing {

using Edits = std::vector<std::pair<std::string, std::string>>;

constexpr const char* saxpy = "02_vector_add/exercises/saxpy";
constexpr const char* return_the_error = "03_error_checking/exercises/return_the_error";
constexpr const char* coalesce_rows = "07_transpose/exercises/coalesce_rows";

inline std::string edited(std::string text, const Edits& edits) {
  for (const auto& [find, replacement] : edits) {
    REQUIRE_THAT(text, ContainsSubstring(find));
    text = replace_all(text, find, replacement);
  }
  return text;
}

inline std::string solution_of(const char* exercise) {
  return read_file(fs::path(LAB_SOURCE_DIR) / exercise / "solution.cu");
}

// A course of two exercises, in a folder with an awkward name.
class SmallCourse {
 public:
  SmallCourse() {
    for (const char* exercise : {saxpy, return_the_error}) {
      fs::create_directories(root() / exercise);
      fs::copy(fs::path(LAB_SOURCE_DIR) / exercise, root() / exercise);
    }
  }

  fs::path root() const { return folder_.path() / "mon cours é"; }

  void edit(const fs::path& file, const Edits& edits) const {
    write_file(root() / file, edited(read_file(root() / file), edits));
  }

  // Both outputs are in `out`.
  ProcessResult lab(const std::vector<std::string>& arguments, Command how = {}) const {
    how.streams = Streams::merge;
    how.folder = root();
    how.environment.insert({{"CUDA_LAB_COURSE", root()}, {"LAB_EXERCISES", ""}});
    return run_lab(arguments, how);
  }

 private:
  TempFolder folder_;
};

}  // namespace lab::testing
