// The course's CMake build for one back end, in build/sim or build/gpu.
#pragma once

#include <string>
#include <vector>

#include "build/backend.hpp"
#include "support/files.hpp"

namespace lab {

// Holds the lock that ./lab takes too, so that one build runs at a time.
class CMakeTree {
 public:
  // Configures the tree, from scratch if it was left broken or belongs to a moved checkout.
  CMakeTree(const fs::path& root, Backend backend);

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  // Shows progress on standard error, and the compiler's messages if it fails.
  void build(const std::string& target, const std::string& title) const;

 private:
  FileLock lock_;
  fs::path folder_;
};

}  // namespace lab
