// One exercise, as its folder describes it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lab {

// What to tell a student whose answer fails in a known way.
struct Misconception {
  std::string name;
  std::string reason;     // the failure has this reason,
  std::string case_name;  // in this case (empty: in any),
  std::string contains;   // and its details hold this text (empty: any)
  std::string text;
};

struct Exercise {
  std::filesystem::path folder;  // absolute
  std::string name;              // the folder's
  std::string stage;             // such as "02_vector_add"
  std::string title;
  int order = 0;  // within the stage
  std::vector<std::string> hints;
  std::vector<Misconception> misconceptions;
  std::vector<std::string> cases;  // the check's named cases, in order
  // The check includes the answer, as it must to use a template or a class.
  bool check_includes_answer = false;

  std::filesystem::path manifest() const { return folder / "exercise.toml"; }
  std::filesystem::path task() const { return folder / "task.md"; }
  std::filesystem::path starter() const { return folder / "starter.cu"; }
  std::filesystem::path check() const { return folder / "check.cu"; }
  std::filesystem::path solution() const { return folder / "solution.cu"; }
  std::filesystem::path wrong_answers() const { return folder / "wrong.toml"; }

  // All that loading and checking need. The other two files give the solution away.
  std::vector<std::filesystem::path> public_files() const {
    return {manifest(), task(), starter(), check()};
  }
};

// The folder may be anywhere. Throws an error that names the file and what is wrong with it.
Exercise load_exercise(const std::filesystem::path& folder);

}  // namespace lab
