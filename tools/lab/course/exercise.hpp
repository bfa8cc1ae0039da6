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
  int order = 0;               // within the stage
  int least_architecture = 0;  // of a card that can run it: compute capability 8.0 is 80
  std::vector<std::string> hints;
  std::vector<Misconception> misconceptions;
  std::vector<std::string> cases;  // the check's named cases, in order
  // The check includes the answer, as it must to use a template or a class.
  bool check_includes_answer = false;
  // The files in starter/, which the student edits besides NAME.cu.
  std::vector<std::string> further_files;
  // The course gained it after its first release, so an instructor may have had the name first.
  bool is_recent = false;
  bool is_shadowed = false;  // and one of theirs has it

  // What commands call it: NAME, or STAGE/NAME if it is shadowed.
  std::string label() const { return is_shadowed ? stage + "/" + name : name; }
  std::string answer_name() const { return name + ".cu"; }

  std::filesystem::path manifest() const { return folder / "exercise.toml"; }
  std::filesystem::path task() const { return folder / "task.md"; }
  std::filesystem::path starter() const { return folder / "starter.cu"; }
  std::filesystem::path check() const { return folder / "check.cu"; }
  std::filesystem::path solution() const { return folder / "solution.cu"; }
  std::filesystem::path wrong_answers() const { return folder / "wrong.toml"; }
  std::filesystem::path further_starters() const { return folder / "starter"; }
  std::filesystem::path further_solutions() const { return folder / "solution"; }

  // All that students get, which is all that loading and checking need.
  std::vector<std::filesystem::path> public_files() const;
};

// The folder may be anywhere. Throws an error that names the file and what is wrong with it.
Exercise load_exercise(const std::filesystem::path& folder);

}  // namespace lab
