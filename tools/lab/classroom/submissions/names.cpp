#include "classroom/submissions/names.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <regex>

namespace lab {
namespace {

std::regex pattern(const char* text) { return std::regex(text, std::regex::icase); }

}  // namespace

std::optional<LmsName> parse_canvas_name(const std::string& name) {
  static const auto anonymous = pattern(R"((late_)?(anon_[a-z0-9]+)_\d+_(.+))");
  // Typed text and links come as text.html and link.html, with no attachment number.
  static const auto named =
      pattern(R"((.+?)(_late)?_([1-9]\d*)_(?:\d+_|(?=(?:text|link)\.html$))(.+))");
  std::smatch parts;
  if (std::regex_match(name, parts, anonymous)) {
    return LmsName{{parts[2], Lms::canvas, parts[2]}, parts[1].matched, parts[3]};
  }
  if (std::regex_match(name, parts, named)) {
    return LmsName{{parts[1], Lms::canvas, parts[3]}, parts[2].matched, parts[4]};
  }
  return std::nullopt;
}

std::optional<LmsName> parse_moodle_name(const std::string& name) {
  static const auto moodle = pattern(R"((.*?)_(\d+)_assignsubmission_[a-z]+_?(.*))");
  std::smatch parts;
  if (!std::regex_match(name, parts, moodle)) return std::nullopt;
  return LmsName{{parts[1], Lms::moodle, parts[2]}, false, parts[3]};
}

std::optional<AnswerName> match_exercise(const std::string& file,
                                         const std::vector<std::string>& exercises) {
  static const auto cuda_file = pattern(R"((.+?)(\.cu)+)");
  static const auto marked = pattern(R"((.+?)(?:-(\d{1,6})| ?\((\d{1,6})\)|[-_ ]late))");
  std::smatch parts;
  if (!std::regex_match(file, parts, cuda_file)) return std::nullopt;

  // Marks come off one at a time, because an exercise's own name may end in a number.
  int copy = 0;
  for (std::string stem = parts[1];; stem = parts[1].str()) {
    for (const auto& exercise : exercises) {
      if (loose_name(exercise) == loose_name(stem)) return AnswerName{exercise, copy};
    }
    if (!std::regex_match(stem, parts, marked)) return std::nullopt;
    copy += std::stoi("0" + parts[2].str() + parts[3].str());
  }
}

std::string loose_name(std::string_view name) {
  constexpr unsigned char first_non_ascii = 0x80;
  constexpr std::string_view no_break_space = "\u00A0";
  std::string letters;
  for (const unsigned char letter : replace_all(name, no_break_space, "")) {
    if (letter >= first_non_ascii || std::isalnum(letter) != 0) {
      letters += static_cast<char>(std::tolower(letter));
    }
  }
  return letters;
}

bool is_clutter(std::string_view name) {
  constexpr std::array<std::string_view, 7> clutter = {
      "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".vscode", ".ipynb_checkpoints"};
  return name.substr(0, 2) == "._" ||
         std::find(clutter.begin(), clutter.end(), name) != clutter.end();
}

}  // namespace lab
