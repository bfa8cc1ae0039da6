#include "course/workbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/error.hpp"
#include "support/terminal.hpp"

namespace lab {
namespace {

constexpr int progress_format = 1;

// Renames NAME.EXT to NAME.LABEL-1.EXT, or to the first higher number that is free.
fs::path set_aside(const fs::path& file, std::string_view label) {
  for (int number = 1;; ++number) {
    fs::path aside = file;
    aside.replace_extension(fmt::format(".{}-{}{}", label, number, file.extension().string()));
    if (!fs::exists(aside)) {
      fs::rename(file, aside);
      return aside;
    }
  }
}

}  // namespace

Workbook::Workbook(fs::path folder) : folder_(std::move(folder)) { load(); }

bool Workbook::is_solved(const Exercise& exercise) const {
  const auto entry = entries_.find(key_of(exercise));
  return entry != entries_.end() && entry->second.solved;
}

const Exercise* Workbook::current(const Catalogue& catalogue) const {
  for (const Exercise& exercise : catalogue.exercises()) {
    if (key_of(exercise) == current_) return &exercise;
  }
  return nullptr;
}

const Exercise* Workbook::next(const Catalogue& catalogue) const {
  const Exercise* first = nullptr;
  for (const Exercise& exercise : catalogue.exercises()) {
    if (is_solved(exercise)) continue;
    if (key_of(exercise) == current_) return &exercise;
    if (first == nullptr) first = &exercise;
  }
  return first;
}

void Workbook::start(const Exercise& exercise) {
  update([&] {
    Entry& entry = entry_of(exercise);
    current_ = key_of(exercise);
    for (const std::string& name : exercise.further_files) {
      const fs::path copy = copy_of(exercise).parent_path() / name;
      if (!fs::exists(copy)) write_file(copy, read_file(exercise.further_starters() / name));
    }
    if (is_started(exercise)) return;
    write_file(copy_of(exercise), read_file(exercise.starter()));
    entry.solved = false;
  });
}

std::vector<fs::path> Workbook::files_of(const Exercise& exercise) const {
  std::vector<fs::path> files = {copy_of(exercise)};
  for (const std::string& name : exercise.further_files) {
    files.push_back(copy_of(exercise).parent_path() / name);
  }
  return files;
}

std::vector<fs::path> Workbook::back_up(const Exercise& exercise) const {
  std::vector<fs::path> backups;
  for (const fs::path& file : files_of(exercise)) {
    if (fs::exists(file)) backups.push_back(set_aside(file, "backup"));
  }
  return backups;
}

void Workbook::set_solved(const Exercise& exercise, bool solved) {
  update([&] { entry_of(exercise).solved = solved; });
}

std::size_t Workbook::hints_seen(const Exercise& exercise) const {
  const auto entry = entries_.find(key_of(exercise));
  return entry == entries_.end() ? 0 : std::min(entry->second.hints, exercise.hints.size());
}

std::size_t Workbook::reveal_hint(const Exercise& exercise) {
  update([&] {
    std::size_t& seen = entry_of(exercise).hints;
    seen = std::min(seen + 1, exercise.hints.size());
  });
  return entry_of(exercise).hints;
}

// Of an instructor's exercise and a recent one of the same name, the one that the student worked on
// first keeps the name here for good, whether or not the other can be seen at the moment.
std::string Workbook::key_of(const Exercise& exercise) const {
  const std::string aside = (exercise.is_recent ? exercise.stage : "private") + "/" + exercise.name;
  const auto entry = entries_.find(exercise.name);
  const bool is_taken = entry == entries_.end() ? exercise.is_shadowed
                                                : entry->second.is_recent != exercise.is_recent;
  return is_taken || entries_.count(aside) > 0 ? aside : exercise.name;
}

Workbook::Entry& Workbook::entry_of(const Exercise& exercise) {
  Entry& entry = entries_[key_of(exercise)];
  entry.is_recent = exercise.is_recent;
  return entry;
}

void Workbook::load() {
  if (!fs::exists(progress_file())) return;
  try {
    parse(read_file(progress_file()));
  } catch (const nlohmann::json::exception&) {
    print_note(fmt::format(
        "{} was damaged, and is now {}. Your answers are untouched: checking one marks it solved.",
        display_path(progress_file()), display_path(set_aside(progress_file(), "damaged"))));
  }
}

void Workbook::parse(const std::string& text) {
  const auto progress = nlohmann::json::parse(text);
  if (progress.at("format").get<int>() > progress_format) {
    throw Error(fmt::format("{} was written by a newer CUDA Lab. Update, or move the file away.",
                            display_path(progress_file())));
  }
  std::map<std::string, Entry> entries;
  for (const auto& item : progress.at("exercises").items()) {
    entries[item.key()] = {item.value().at("solved").get<bool>(),
                           item.value().at("hints").get<std::size_t>(),
                           item.value().value("recent", false)};
  }
  current_ = progress.at("current").get<std::string>();
  entries_ = std::move(entries);
}

// Reads again under a lock, because `watch` may be running in another terminal.
void Workbook::update(const std::function<void()>& change) {
  const FileLock lock(folder_ / ".lock");
  load();
  change();
  nlohmann::json exercises = nlohmann::json::object();
  for (const auto& [name, entry] : entries_) {
    exercises[name] = {{"solved", entry.solved}, {"hints", entry.hints}};
    if (entry.is_recent) exercises[name]["recent"] = true;
  }
  const nlohmann::json progress = {
      {"format", progress_format}, {"current", current_}, {"exercises", exercises}};
  write_file(progress_file(), progress.dump(2) + "\n");
}

}  // namespace lab
