#include "commands/completion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/locations.hpp"
#include "build/stages.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

std::vector<std::string> operands_of(const CommandSyntax& command) {
  const std::string kinds = to_lower(command.operands);
  std::vector<std::string> names;
  for (const Stage& stage : list_stages(course_root())) {
    if (contains(kinds, "stage")) names.push_back(stage.name);
    if (!contains(kinds, "name") && !contains(kinds, "exercise")) continue;
    std::error_code no_exercises;
    for (const auto& entry : fs::directory_iterator(stage.folder / "exercises", no_exercises)) {
      if (entry.is_directory()) names.push_back(entry.path().filename());
    }
  }
  return names;
}

std::vector<std::string> candidates(const std::vector<CommandSyntax>& commands,
                                    const std::vector<std::string>& words) {
  std::vector<std::string> names;
  for (const CommandSyntax& command : commands) {
    if (words.size() <= 1) {
      names.push_back(command.name);
    } else if (command.name == words.front()) {
      return starts_with(words.back(), "-") ? command.options : operands_of(command);
    }
  }
  return names;
}

}  // namespace

Status print_completion_script() {
  fmt::print("{}", read_file(bundled_course() / "tools/lab/commands/completion.bash"));
  return Status::ok;
}

Status print_completions(const std::vector<CommandSyntax>& commands,
                         const std::vector<std::string>& words) {
  std::vector<std::string> names = candidates(commands, words);
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    if (words.empty() || starts_with(name, words.back())) fmt::print("{}\n", name);
  }
  return Status::ok;
}

}  // namespace lab
