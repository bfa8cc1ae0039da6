#include "build/stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "build/stage_files.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr std::size_t prefix_length = 3;  // of "03_"

bool is_source(const fs::path& file) {
  const std::string extension = to_lower(file.extension().string());
  return extension == ".cu" || extension == ".cpp";
}

std::vector<fs::path> sources_in(const fs::path& folder) {
  std::vector<fs::path> sources;
  for (const auto& entry : fs::directory_iterator(folder)) {
    // Editors and macOS leave hidden companions such as ._main.cu.
    const bool hidden = starts_with(entry.path().filename().string(), ".");
    if (!hidden && is_source(entry.path())) sources.emplace_back(display_path(entry.path()));
  }
  std::sort(sources.begin(), sources.end());
  return sources;
}

std::vector<fs::path> sources_of_stage(const fs::path& folder) {
  std::vector<fs::path> sources = sources_in(folder);
  if (fs::is_directory(folder / stage_files_folder)) {
    // Not by display_path() alone, which inside that folder would drop its name.
    for (const fs::path& file : sources_in(folder / stage_files_folder))
      sources.push_back(is_in_files_folder(file) ? file : fs::absolute(file));
  }
  return sources;
}

bool answers_to(const Stage& stage, const std::string& name) {
  const std::string lower = to_lower(name);
  std::error_code no_such_folder;
  return lower == stage.name || lower == stage.name.substr(prefix_length) ||
         lower == stage.name.substr(0, 2) || lower == std::to_string(stage.number) ||
         fs::equivalent(name, stage.folder, no_such_folder);
}

[[noreturn]] void reject(const fs::path& root, const std::string& name) {
  if (fs::is_directory(name)) throw Error(fmt::format("the folder {} holds no .cu file.", name));
  if (fs::exists(name)) {
    throw Error(fmt::format("{} is not a program: its name must end in .cu or .cpp.", name));
  }
  if (fs::path(name).has_extension()) throw Error(fmt::format("there is no file {}.", name));

  std::vector<std::string> names;
  for (const Stage& stage : list_stages(root)) names.push_back(stage.name);
  throw Error(fmt::format("'{}' is neither a stage nor a file.{} The stages are {}.", name,
                          did_you_mean(name, names), join(names, ", ")));
}

}  // namespace

bool is_stage_name(const std::string& name) {
  const auto digit = [&name](int i) {
    return std::isdigit(static_cast<unsigned char>(name[i])) != 0;
  };
  return name.size() > prefix_length && digit(0) && digit(1) && name[2] == '_' &&
         !contains(name, "/");
}

std::vector<Stage> list_stages(const fs::path& root) {
  std::vector<Stage> stages;
  for (const auto& entry : fs::directory_iterator(root)) {
    const std::string name = entry.path().filename().string();
    if (is_stage_name(name) && entry.is_directory()) {
      stages.push_back({std::stoi(name), name, entry.path(), sources_of_stage(entry.path())});
    }
  }
  std::sort(stages.begin(), stages.end(),
            [](const Stage& left, const Stage& right) { return left.name < right.name; });
  return stages;
}

std::optional<Stage> find_stage(const fs::path& root, const std::string& name) {
  for (const Stage& stage : list_stages(root)) {
    if (answers_to(stage, name)) return stage;
  }
  return std::nullopt;
}

void require_not_source(const fs::path& output) {
  const std::string extension = to_lower(output.extension().string());
  const bool is_header = extension == ".cuh" || extension == ".h" || extension == ".hpp";
  if (fs::exists(output) && (is_source(output) || is_header))
    throw Error(fmt::format("{} is source code: name another file to write.", output.string()));
}

Program find_program_sources(const fs::path& root, const std::string& stage_or_file) {
  const fs::path path = stage_or_file;
  if (fs::is_regular_file(path) && is_source(path)) return {stage_or_file, {path}, false};

  // A folder of the user's own wins over a stage of the same name elsewhere.
  const auto stage = find_stage(root, stage_or_file);
  const std::vector<fs::path> here =
      fs::is_directory(path) ? sources_in(path) : std::vector<fs::path>{};
  if (stage && (here.empty() || fs::equivalent(path, stage->folder))) {
    return {stage->name, stage->sources, true};
  }
  if (here.empty()) reject(root, stage_or_file);
  return {stage_or_file, here, false};
}

}  // namespace lab
