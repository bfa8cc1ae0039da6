#include "check/saves.hpp"

#include <optional>
#include <utility>

#include "course/companions.hpp"

namespace lab {

Saves::Saves(const Exercise& exercise, fs::path file)
    : exercise_(exercise), file_(std::move(file)), at_first_(stamps()), last_seen_(at_first_) {}

bool Saves::has_new_one() {
  const Stamps before = std::exchange(last_seen_, stamps());
  return !last_seen_.empty() && last_seen_ != at_first_ && last_seen_ == before;
}

// A file that is included but not yet written joins the others when it appears.
Saves::Stamps Saves::stamps() const {
  Stamps found;
  const auto read_and_stamp = [&](const fs::path& path) -> std::optional<std::string> {
    try {
      std::string text = read_file(path);
      found[path] = fs::last_write_time(path);
      return text;
    } catch (const std::runtime_error&) {
      return std::nullopt;  // as it is for a moment when some editors save
    }
  };
  if (const auto source = read_and_stamp(file_)) {
    find_companions(exercise_, *source, [&](const std::string& path) {
      return read_and_stamp(file_.parent_path() / path);
    });
  }
  return found;
}

}  // namespace lab
