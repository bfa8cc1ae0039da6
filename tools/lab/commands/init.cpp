#include "commands/init.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "build/locations.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// In a checkout, the course lies among builds, history and somebody's answers.
bool is_listed(const fs::path& name, const std::vector<std::string>& patterns) {
  return std::any_of(patterns.begin(), patterns.end(), [&name](const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  });
}

void copy_course(const fs::path& root, const fs::path& destination) {
  const std::vector<std::string> patterns = split_lines(read_file(root / "cmake/course-files.txt"));
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    const fs::path relative = entry->path().lexically_relative(root);
    if (!is_listed(*relative.begin(), patterns) || fs::exists(entry->path() / "CMakeCache.txt") ||
        fs::equivalent(entry->path(), destination)) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory()) {
      fs::create_directory(destination / relative);
    } else {
      fs::copy_file(entry->path(), destination / relative);
      fs::permissions(destination / relative, fs::perms::owner_write, fs::perm_options::add);
    }
  }
}

}  // namespace

Status init(const fs::path& folder) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error(fmt::format("{} is already there. Name a new or empty folder.", folder.string()));
  }
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) throw Error(fmt::format("cannot create {}: {}", folder.string(), failure.message()));

  copy_course(bundled_course(), folder);
  fmt::print("The course is in {}. Go there and run '{} run'.\n", folder.string(), command_name());
  return Status::ok;
}

}  // namespace lab
