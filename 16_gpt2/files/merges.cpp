#include "merges.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

namespace files {

Merges::Merges(const Path& file, const Vocabulary& vocabulary) {
  std::istringstream lines(read_text(file));
  std::string text;
  for (int line = 1; std::getline(lines, text); ++line) {
    if (!text.empty() && text.back() == '\r') text.pop_back();
    if (text.empty() || (line == 1 && text.rfind("#version", 0) == 0)) continue;

    const auto reject_line = [&](const std::string& cause) {
      if (lines.eof()) reject(file, "is cut off in line " + std::to_string(line));
      reject(file, "line " + std::to_string(line) + " " + cause);
    };
    const auto token = [&](const std::string& spelling) {
      const auto found = vocabulary.token_of_spelling.find(spelling);
      if (found == vocabulary.token_of_spelling.end()) {
        reject_line("needs the token " + quote(spelling) + ", which vocab.json lacks");
      }
      return found->second;
    };

    const std::size_t space = text.find(' ');
    if (space == std::string::npos) reject_line("is not two tokens with a space between them");
    const std::string left = text.substr(0, space);
    const std::string right = text.substr(space + 1);
    const std::pair<int, int> pair{token(left), token(right)};
    rules_[pair] = {line, token(left + right)};
  }
  require_complete(file, vocabulary);
}

// A file that lost its last lines looks sound, and would quietly give other tokens.
void Merges::require_complete(const Path& file, const Vocabulary& vocabulary) const {
  std::vector<bool> made(vocabulary.bytes_of_token.size());
  for (const auto& [pair, rule] : rules_) made[rule.joined] = true;
  for (std::size_t token = 0; token < made.size(); ++token) {
    const std::string& bytes = vocabulary.bytes_of_token[token];
    const bool special = bytes.front() == '<' && bytes.back() == '>';  // as <|endoftext|> is
    if (bytes.size() > 1 && !special && !made[token]) {
      reject(file, "is cut off, or is another vocabulary's: no line makes token " +
                       std::to_string(token));
    }
  }
}

// To search the whole word again after each merge would take quadratic time. So the tokens form a
// linked list, and the pairs that could merge wait in order.
std::vector<int> Merges::apply(std::vector<int> tokens) const {
  constexpr int gone = -1;
  const int count = tokens.size();
  std::vector<int> previous(count);
  std::vector<int> next(count);
  std::iota(previous.begin(), previous.end(), -1);
  std::iota(next.begin(), next.end(), 1);

  const auto rule_at = [&](int left) -> const Rule* {
    if (left < 0 || next[left] == count) return nullptr;
    const auto found = rules_.find({tokens[left], tokens[next[left]]});
    return found == rules_.end() ? nullptr : &found->second;
  };
  std::set<std::pair<int, int>> waiting;  // a rule's line, and the place of its left token
  const auto offer = [&](int left) {
    if (const Rule* rule = rule_at(left)) waiting.emplace(rule->line, left);
  };

  for (int left = 0; left < count; ++left) offer(left);
  while (!waiting.empty()) {
    const auto [line, left] = *waiting.begin();
    waiting.erase(waiting.begin());
    const Rule* rule = rule_at(left);
    if (rule == nullptr || rule->line != line) continue;  // another merge took one of the two

    const int right = next[left];
    tokens[left] = rule->joined;
    tokens[right] = gone;
    next[left] = next[right];
    if (next[left] < count) previous[next[left]] = left;
    offer(previous[left]);
    offer(left);
  }
  tokens.erase(std::remove(tokens.begin(), tokens.end(), gone), tokens.end());
  return tokens;
}

}  // namespace files
