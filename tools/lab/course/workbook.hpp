// The student's folder: copies of the starters, and progress.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "course/catalogue.hpp"
#include "support/files.hpp"

namespace lab {

class Workbook {
 public:
  // A damaged progress file is set aside, with a note. One from a newer version is an Error.
  explicit Workbook(fs::path folder);

  fs::path copy_of(const Exercise& exercise) const { return folder_ / (key_of(exercise) + ".cu"); }
  bool is_started(const Exercise& exercise) const { return fs::exists(copy_of(exercise)); }
  bool is_solved(const Exercise& exercise) const;

  // The exercise last started, or null.
  const Exercise* current(const Catalogue& catalogue) const;

  // That one if it is unsolved, else the first unsolved one, else null.
  const Exercise* next(const Catalogue& catalogue) const;

  // Makes it the current exercise, and copies each of the starter's files that has no copy.
  void start(const Exercise& exercise);

  // The copy, and those of the exercise's further files.
  std::vector<fs::path> files_of(const Exercise& exercise) const;

  // Moves each of those to a name that no other file has, and returns the names.
  std::vector<fs::path> back_up(const Exercise& exercise) const;

  void set_solved(const Exercise& exercise, bool solved);

  std::size_t hints_seen(const Exercise& exercise) const;

  // Counts one more hint as seen, if there is one, and returns how many are.
  std::size_t reveal_hint(const Exercise& exercise);

 private:
  struct Entry {
    bool solved = false;
    std::size_t hints = 0;
    bool is_recent = false;  // as the exercise is that it belongs to
  };

  std::string key_of(const Exercise& exercise) const;
  Entry& entry_of(const Exercise& exercise);
  fs::path progress_file() const { return folder_ / "progress.json"; }
  void load();
  void parse(const std::string& text);
  void update(const std::function<void()>& change);

  fs::path folder_;
  std::string current_;
  std::map<std::string, Entry> entries_;
};

}  // namespace lab
