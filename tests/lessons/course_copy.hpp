#pragma once

#include <string>

#include "markdown.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace lab::lessons {

// The course in a temporary folder, where stages may be broken. Its ./lab is the built cuda-lab.
class CourseCopy {
 public:
  CourseCopy();

  [[nodiscard]] const fs::path& root() const { return folder_.path(); }

  // `file` starts from the root of the course.
  void edit(const fs::path& file, const Lines& diff) const;

  // Runs a shell script in that root. `out` of the result holds both outputs.
  [[nodiscard]] ProcessResult run(const std::string& script) const;

 private:
  TempFolder folder_;
};

}  // namespace lab::lessons
