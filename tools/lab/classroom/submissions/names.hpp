// What the name of a submitted file says: whose it is, and which exercise it answers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lab {

enum class Lms { none, canvas, moodle };

struct Student {
  std::string name;
  Lms lms = Lms::none;
  std::string id;  // Canvas's user id or Moodle's participant number
};

// A name that Canvas or Moodle gave to a file or folder of a bulk download.
struct LmsName {
  Student student;
  bool late = false;
  std::string file;  // as the student named it; empty for a folder
};

std::optional<LmsName> parse_canvas_name(const std::string& name);
std::optional<LmsName> parse_moodle_name(const std::string& name);

struct AnswerName {
  std::string exercise;
  int copy = 0;  // 2 for "saxpy-2.cu" and "saxpy (2).cu"
};

std::optional<AnswerName> match_exercise(const std::string& file,
                                         const std::vector<std::string>& exercises);

// The name without letter case, spaces and punctuation: "Doe, Jo" and "doe_jo" are one name.
std::string loose_name(std::string_view name);

// What operating systems and editors add unasked, such as __MACOSX and Thumbs.db.
bool is_clutter(std::string_view name);

}  // namespace lab
