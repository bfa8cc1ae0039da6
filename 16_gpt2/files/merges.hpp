// Byte pair encoding. Each line of merges.txt names two tokens that join into a longer one.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "vocabulary.hpp"

namespace files {

class Merges {
 public:
  Merges(const Path& file, const Vocabulary& vocabulary);

  // Joins neighbours until no line applies: the earliest line first, and the leftmost pair first.
  std::vector<int> apply(std::vector<int> tokens) const;

 private:
  struct Rule {
    int line;
    int joined;
  };

  void require_complete(const Path& file, const Vocabulary& vocabulary) const;

  std::map<std::pair<int, int>, Rule> rules_;
};

}  // namespace files
