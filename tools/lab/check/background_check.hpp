// Checks an answer on another thread, so that watch goes on reading keys.
#pragma once

#include <future>
#include <optional>
#include <string>

#include "check/assessment.hpp"

namespace lab {

class BackgroundCheck {
 public:
  BackgroundCheck(const Exercise& exercise, fs::path file, const CheckOptions& options,
                  bool has_gpu);
  BackgroundCheck(const BackgroundCheck&) = delete;
  BackgroundCheck& operator=(const BackgroundCheck&) = delete;
  // Stops what is still running.
  ~BackgroundCheck();

  // Takes in what has finished, and returns whether anything has. Throws if the checker failed.
  bool collect();

  [[nodiscard]] bool is_running() const { return on_simulator_.valid() || on_gpu_.valid(); }
  [[nodiscard]] const std::optional<Verdict>& verdict() const { return verdict_; }

  // All that `check` would have printed so far.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  const Exercise& exercise_;
  fs::path file_;
  const CheckOptions& options_;
  bool has_gpu_;
  std::optional<Verdict> verdict_;
  std::string text_;
  std::future<Verdict> on_simulator_;
  std::future<std::string> on_gpu_;
};

}  // namespace lab
