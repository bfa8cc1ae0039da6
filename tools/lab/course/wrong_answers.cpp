#include "course/wrong_answers.hpp"

#include <fmt/format.h>

#include "course/manifest.hpp"
#include "course/source_text.hpp"

namespace lab {
namespace {

std::string apply_edits(const Manifest& table, std::string source) {
  for (const auto& [find, replacement] : table.text_pairs("edits")) {
    const std::size_t at = source.find(find);
    if (at == std::string::npos || at != source.rfind(find)) {
      throw table.error(fmt::format("solution.cu must hold \"{}\" once, but holds it {}", find,
                                    at == std::string::npos ? "nowhere" : "more often"));
    }
    source.replace(at, find.size(), replacement);
  }
  return source;
}

}  // namespace

std::vector<WrongAnswer> load_wrong_answers(const Exercise& exercise) {
  const std::string solution = read_text(exercise.solution());
  const Manifest manifest(exercise.wrong_answers());
  std::vector<WrongAnswer> answers;
  for (const std::string& name : manifest.keys()) {
    const Manifest table = manifest.table(name);
    table.allow_only({"reason", "misconception", "edits"});
    answers.push_back({name, table.text("reason"), table.optional_text("misconception"),
                       apply_edits(table, solution)});
  }
  return answers;
}

}  // namespace lab
