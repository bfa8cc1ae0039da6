// Notices that an answer has been saved. It polls, as network and container mounts send no events.
#pragma once

#include <chrono>
#include <map>

#include "course/exercise.hpp"
#include "support/files.hpp"

namespace lab {

class Saves {
 public:
  static constexpr std::chrono::milliseconds interval{50};

  Saves(const Exercise& exercise, fs::path file);

  // Whether the files have changed since this was made, and the writing has stopped.
  // Ask once in every `interval`.
  bool has_new_one();

 private:
  using Stamps = std::map<fs::path, fs::file_time_type>;

  [[nodiscard]] Stamps stamps() const;

  const Exercise& exercise_;
  fs::path file_;
  Stamps at_first_;
  Stamps last_seen_;
};

}  // namespace lab
