// A stage's files/ folder holds plain C++ that may use packaged libraries, as in
// cmake/StageFiles.cmake. It is slow to compile and seldom edited, so its objects are kept.
#pragma once

#include <string>
#include <vector>

#include "build/compile.hpp"

namespace lab {

constexpr const char* stage_files_folder = "files";

struct StageLibraries {
  std::vector<std::string> include_flags;
  std::vector<std::string> link_flags;
  std::vector<std::string> missing_packages;  // by their Debian names
};

bool is_in_files_folder(const fs::path& source);

// Looks where the compiler does, and then under CMAKE_PREFIX_PATH and CONDA_PREFIX.
StageLibraries find_stage_libraries(Backend backend);

// Replaces the request's sources from files/ with objects, and adds the libraries. Returns the
// compiler's messages, and its failure if there was one.
ProcessResult compile_stage_files(BuildRequest& request, const StageLibraries& libraries);

}  // namespace lab
