// Stages are the folders of the course whose names are like 03_error_checking.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace lab {

struct Stage {
  int number = 0;
  std::string name;  // the folder's
  fs::path folder;
  std::vector<fs::path>
      sources;  // its .cu and .cpp files and those in files/, as in cmake/Stage.cmake
};

bool is_stage_name(const std::string& name);

// In order.
std::vector<Stage> list_stages(const fs::path& root);

// Takes "3", "03", "error_checking", "03_error_checking", or a path to the folder.
std::optional<Stage> find_stage(const fs::path& root, const std::string& name);

// What STAGE|FILE.cu on the command line stands for.
struct Program {
  std::string name;
  std::vector<fs::path> sources;
  bool is_stage = false;
  // Those sources that are a student's answers, each with the one function that it provides.
  std::map<fs::path, std::string> answers = {};
};

// Throws an Error that suggests the nearest stage if it is neither.
Program find_program_sources(const fs::path& root, const std::string& stage_or_file);

// Throws if a command is about to write its output over source code, as after `--html main.cu`.
void require_not_source(const fs::path& output);

}  // namespace lab
