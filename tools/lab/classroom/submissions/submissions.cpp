#include "classroom/submissions/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "classroom/submissions/inventory.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using Exercises = std::vector<std::string>;

std::string shown_path(const Item& item) { return join(item.path, "/"); }

bool is_file_at(const Item& item, std::size_t level) {
  return !item.is_folder && item.path.size() == level + 1;
}

// Canvas renames files only, so a folder such as "group_1_2024_a" keeps its name.
std::optional<LmsName> lms_name_at(const Item& item, std::size_t level) {
  const std::string& name = item.path[level];
  if (auto moodle = parse_moodle_name(name)) return moodle;
  const bool was_file = is_file_at(item, level) || without_archive_ending(name) != name;
  return was_file ? parse_canvas_name(name) : std::nullopt;
}

// Only the name at the students' level says whose an item is. Deeper names are a student's choice,
// and could claim to be somebody else's.
std::optional<LmsName> owner_at(const Item& item, std::size_t level) {
  if (auto named = lms_name_at(item, level)) return named;
  const std::string name = without_archive_ending(item.path[level]);
  if (is_file_at(item, level) && name == item.path[level]) return std::nullopt;
  return LmsName{{name, Lms::none, ""}, false, ""};
}

// Zipping a folder puts one more folder around the class. This tells that from a class of one.
bool is_wrapper(const std::vector<Item>& items, std::size_t level, const std::string& download_name,
                const Exercises& exercises) {
  std::set<std::string> folders;
  std::set<std::string> children;
  bool holds_lms_names = false;
  for (const auto& item : items) {
    if (item.path.size() <= level) continue;
    if (lms_name_at(item, level)) return false;
    if (item.path.size() == level + 1) continue;
    const std::string& child = item.path[level + 1];
    if (match_exercise(child + ".cu", exercises)) return false;
    folders.insert(item.path[level]);
    if (!owner_at(item, level + 1)) continue;
    children.insert(child);
    holds_lms_names = holds_lms_names || lms_name_at(item, level + 1);
  }
  return folders.size() == 1 && !children.empty() &&
         (children.size() > 1 || holds_lms_names || *folders.begin() == download_name);
}

// Of two files for one exercise, the higher copy number is the later upload.
void add_answer(Submission& submission, const std::string& exercise, SubmittedFile answer) {
  const auto [slot, is_first] = submission.answers.emplace(exercise, answer);
  if (is_first) return;
  SubmittedFile& kept = slot->second;
  const bool nearer_the_top = std::count(answer.file.begin(), answer.file.end(), '/') <
                              std::count(kept.file.begin(), kept.file.end(), '/');
  if (answer.copy > kept.copy || (answer.copy == kept.copy && nearer_the_top)) {
    std::swap(kept, answer);
  }
  submission.notices.push_back(
      {answer.file, fmt::format("a second file for {}; {} takes its place", exercise, kept.file)});
}

void add_file(Submission& submission, const Item& item, const std::string& name,
              const Exercises& exercises) {
  if (!item.refusal.empty()) {
    submission.notices.push_back({shown_path(item), "refused: " + item.refusal});
  } else if (const auto match = match_exercise(name, exercises)) {
    add_answer(submission, match->exercise, {shown_path(item), item.source, match->copy});
  } else {
    submission.notices.push_back({shown_path(item), "matches no exercise"});
  }
}

Notice stray(const Item& item) {
  return {shown_path(item),
          item.refusal.empty() ? "belongs to no student" : "refused: " + item.refusal};
}

}  // namespace

ClassSubmissions find_submissions(const std::filesystem::path& download,
                                  const Exercises& exercises) {
  const std::vector<Item> items = take_inventory(download);
  const std::string download_name = without_archive_ending(download.filename());
  std::size_t level = 0;
  while (is_wrapper(items, level, download_name, exercises)) ++level;

  ClassSubmissions found;
  std::map<std::tuple<std::string, Lms, std::string>, Submission> by_student;
  for (const auto& item : items) {
    const auto owner = item.path.size() > level ? owner_at(item, level) : std::nullopt;
    if (!owner) {
      if (!item.is_folder) found.strays.push_back(stray(item));
      continue;
    }
    const Student& student = owner->student;
    Submission& submission = by_student[{student.name, student.lms, student.id}];
    submission.student = student;
    submission.late = submission.late || owner->late;
    if (item.is_folder) continue;
    add_file(submission, item, is_file_at(item, level) ? owner->file : item.path.back(), exercises);
  }
  for (auto& entry : by_student) found.submissions.push_back(std::move(entry.second));
  return found;
}

Submission read_submission(const std::filesystem::path& folder, const Exercises& exercises) {
  Submission submission;
  for (const auto& item : take_inventory(folder)) {
    if (!item.is_folder) add_file(submission, item, item.path.back(), exercises);
  }
  return submission;
}

}  // namespace lab
