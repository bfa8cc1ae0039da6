// Keeps each result as it comes, so that a killed run resumes and a regrade checks only what
// changed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "classroom/grading/result.hpp"

namespace lab {

// `inputs` is everything that a result depends on. Several threads may share a store.
class ResultStore {
 public:
  explicit ResultStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // A record that is damaged or in another format counts as absent.
  [[nodiscard]] std::optional<Result> find(const std::string& inputs) const;
  void save(const std::string& inputs, const Result& result) const;

 private:
  [[nodiscard]] std::filesystem::path record_for(const std::string& inputs) const;

  std::filesystem::path folder_;
};

}  // namespace lab
