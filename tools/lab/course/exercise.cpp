#include "course/exercise.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "course/exercise_files.hpp"
#include "course/manifest.hpp"
#include "course/source_text.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr int format_version = 1;

bool is_plain_name(const std::string& name) {
  return std::all_of(name.begin(), name.end(),
                     [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; });
}

bool has_case(const Exercise& exercise, const std::string& name) {
  return std::find(exercise.cases.begin(), exercise.cases.end(), name) != exercise.cases.end();
}

// The cases are read from the source, so that they are known even when an answer does not compile.
void read_check(Exercise& exercise) {
  constexpr std::string_view opening = "CHECK_CASE(\"";
  const std::string file = display_path(exercise.check());
  for (const std::string& line : split_lines(read_text(exercise.check()))) {
    if (starts_with(line, "#include LAB_ANSWER")) exercise.check_includes_answer = true;
    if (!starts_with(line, opening)) continue;
    std::string name = line.substr(opening.size(), line.find("\")") - opening.size());
    if (has_case(exercise, name)) throw Error(fmt::format("{}: two cases are '{}'", file, name));
    exercise.cases.push_back(std::move(name));
  }
  if (exercise.cases.empty()) throw Error(file + ": no line starts with CHECK_CASE(\"");
}

Misconception read_misconception(const Manifest& table, const Exercise& exercise) {
  table.allow_only({"name", "reason", "case", "contains", "text"});
  Misconception misconception{table.text("name"), table.text("reason"), table.optional_text("case"),
                              table.optional_text("contains"), trim(table.text("text"))};
  if (table.has("case") && !has_case(exercise, misconception.case_name)) {
    throw table.error(fmt::format("check.cu has no case '{}'.{}", misconception.case_name,
                                  did_you_mean(misconception.case_name, exercise.cases)));
  }
  return misconception;
}

std::string read_stage(const Manifest& manifest, const fs::path& folder) {
  const fs::path parent = folder.parent_path();
  if (manifest.has("stage") || parent.filename() != "exercises") return manifest.text("stage");
  return parent.parent_path().filename();
}

int read_least_architecture(const Manifest& manifest) {
  if (!manifest.has("capability")) return 0;
  const double capability = manifest.number("capability");
  const bool is_plausible = capability >= 1 && capability < 30;  // and not 80 for 8.0
  if (!is_plausible) throw manifest.error("'capability' is a compute capability, such as 8.0");
  return static_cast<int>(std::lround(capability * 10));
}

}  // namespace

std::vector<fs::path> Exercise::public_files() const {
  std::vector<fs::path> files = {manifest(), task(), starter(), check()};
  for (const std::string& file : further_files) files.push_back(further_starters() / file);
  for (const fs::path& file : extra_files(*this)) files.push_back(folder / file);
  return files;
}

Exercise load_exercise(const fs::path& folder) {
  Exercise exercise;
  exercise.folder = normal_path(folder);
  exercise.name = exercise.folder.filename();

  const Manifest manifest(exercise.manifest());
  manifest.require_format(format_version);
  if (!is_plain_name(exercise.name)) {
    throw manifest.error("an exercise's folder is named with letters, digits, _ and - alone");
  }
  manifest.allow_only(
      {"format", "title", "order", "hints", "stage", "capability", "misconception"});
  exercise.stage = read_stage(manifest, exercise.folder);
  exercise.title = manifest.text("title");
  exercise.order = static_cast<int>(manifest.integer("order"));
  exercise.least_architecture = read_least_architecture(manifest);
  for (const std::string& hint : manifest.texts("hints")) exercise.hints.push_back(trim(hint));
  for (const fs::path& file : visible_files(exercise.further_starters())) {
    if (!is_named_as_secret(file)) exercise.further_files.push_back(file);
  }
  read_check(exercise);
  for (const Manifest& table : manifest.tables("misconception")) {
    exercise.misconceptions.push_back(read_misconception(table, exercise));
  }
  return exercise;
}

}  // namespace lab
