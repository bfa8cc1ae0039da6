#include "report/source_text.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "base/immortal.hpp"

namespace cudasim {
namespace {

struct RememberedSources {
  std::map<std::string, std::string> by_path;
};

}  // namespace

std::string remember_source(const std::string& name, const std::string& text) {
  for (int number = 1;; ++number) {
    std::string candidate = number == 1 ? name : fmt::format("{} ({})", name, number);
    std::error_code no_folder;
    const std::string path = std::filesystem::absolute(candidate, no_folder).lexically_normal();
    const std::string known = source_text(path);
    if (!known.empty() && known != text) continue;
    immortal<RememberedSources>().by_path[path] = text;
    return candidate;
  }
}

std::string source_text(const std::string& path) {
  const auto& remembered = immortal<RememberedSources>().by_path;
  if (const auto found = remembered.find(path); found != remembered.end()) return found->second;
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace cudasim
