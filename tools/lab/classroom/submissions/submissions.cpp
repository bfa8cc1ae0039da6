#include "classroom/submissions/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "classroom/submissions/inventory.hpp"
#include "support/files.hpp"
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
  if (item.path.size() <= level) return std::nullopt;
  if (auto named = lms_name_at(item, level)) return named;
  const std::string name = without_archive_ending(item.path[level]);
  if (is_file_at(item, level) && name == item.path[level]) return std::nullopt;
  return LmsName{{name, Lms::none, ""}, false, ""};
}

// The name of the only student at this level, if there is just one and no system named them.
std::optional<std::string> lone_folder(const std::vector<Item>& items, std::size_t level) {
  std::set<std::string> names;
  for (const auto& item : items) {
    const auto owner = owner_at(item, level);
    if (!owner) continue;
    if (owner->student.lms != Lms::none) return std::nullopt;
    names.insert(owner->student.name);
  }
  return names.size() == 1 ? std::optional(*names.begin()) : std::nullopt;
}

// Zipping a folder puts one more folder around the class, which has to be told from a class of one.
// A class has names from Canvas or Moodle, or two folders that answer the same exercise; failing
// that, its folder is named like the download.
bool is_wrapper(const std::vector<Item>& items, std::size_t level, const std::string& download_name,
                const Exercises& exercises) {
  const auto folder = lone_folder(items, level);
  if (!folder) return false;
  std::map<std::string, std::set<std::string>> answered_by;
  bool has_loose_answer = false;
  for (const auto& item : items) {
    const auto owner = owner_at(item, level + 1);
    if (owner && owner->student.lms != Lms::none) return true;
    const auto match = match_exercise(item.path.back(), exercises);
    if (match && owner) answered_by[match->exercise].insert(owner->student.name);
    has_loose_answer = has_loose_answer || (match && !owner);
  }
  const auto is_shared = [](const auto& exercise) { return exercise.second.size() > 1; };
  return std::any_of(answered_by.begin(), answered_by.end(), is_shared) ||
         (*folder == download_name && !answered_by.empty() && !has_loose_answer);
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
  const std::string download_name = without_archive_ending(normal_path(download).filename());
  std::vector<std::string> wrappers;
  while (is_wrapper(items, wrappers.size(), download_name, exercises))
    wrappers.push_back(lone_folder(items, wrappers.size()).value_or(""));
  const std::size_t level = wrappers.size();

  ClassSubmissions found;
  found.wrapper = join(wrappers, "/");
  std::map<std::tuple<std::string, Lms, std::string>, Submission> by_student;
  for (const auto& item : items) {
    const auto owner = owner_at(item, level);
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
