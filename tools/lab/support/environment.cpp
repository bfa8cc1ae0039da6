#include "support/environment.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <system_error>

#include "support/text.hpp"

namespace lab {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> if_executable(const fs::path& path) {
  std::error_code unreadable;
  if (!fs::is_regular_file(path, unreadable) || access(path.c_str(), X_OK) != 0) return {};
  return fs::absolute(path);
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return {};
  return value;
}

std::optional<fs::path> find_program(const std::string& name) {
  if (contains(name, "/")) return if_executable(name);
  std::istringstream folders(environment_variable("PATH").value_or("/usr/bin:/bin"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (auto program = if_executable(fs::path(folder) / name)) return program;
  }
  return {};
}

}  // namespace lab
