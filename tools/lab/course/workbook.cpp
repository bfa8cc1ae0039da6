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
  const auto entry = entries_.find(exercise.name);
  return entry != entries_.end() && entry->second.solved;
}

const Exercise* Workbook::next(const Catalogue& catalogue) const {
  const Exercise* first = nullptr;
  for (const Exercise& exercise : catalogue.exercises()) {
    if (is_solved(exercise)) continue;
    if (exercise.name == current_) return &exercise;
    if (first == nullptr) first = &exercise;
  }
  return first;
}

void Workbook::start(const Exercise& exercise) {
  update([&] {
    current_ = exercise.name;
    if (is_started(exercise)) return;
    write_file(copy_of(exercise), read_file(exercise.starter()));
    entries_[exercise.name].solved = false;
  });
}

fs::path Workbook::back_up(const Exercise& exercise) const {
  return set_aside(copy_of(exercise), "backup");
}

void Workbook::set_solved(const Exercise& exercise, bool solved) {
  update([&] { entries_[exercise.name].solved = solved; });
}

std::size_t Workbook::reveal_hint(const Exercise& exercise) {
  update([&] {
    std::size_t& seen = entries_[exercise.name].hints;
    seen = std::min(seen + 1, exercise.hints.size());
  });
  return entries_[exercise.name].hints;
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
                           item.value().at("hints").get<std::size_t>()};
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
  }
  const nlohmann::json progress = {
      {"format", progress_format}, {"current", current_}, {"exercises", exercises}};
  write_file(progress_file(), progress.dump(2) + "\n");
}

}  // namespace lab
