#include "commands/init.hpp"

#include <fmt/core.h>

#include "build/locations.hpp"

namespace lab {
namespace {

// In a checkout, the course lies among builds, history and somebody's answers.
bool belongs_to_course(const fs::path& path, const fs::path& root) {
  const fs::path name = path.filename();
  if (fs::is_directory(path) && fs::exists(path / "CMakeCache.txt")) return false;
  return path.parent_path() != root ||
         (name != "build" && name != "work" && name != ".git" && name != ".cache");
}

void copy_course(const fs::path& root, const fs::path& destination) {
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    const fs::path copy = destination / entry->path().lexically_relative(root);
    if (!belongs_to_course(entry->path(), root) || entry->is_symlink() ||
        fs::equivalent(entry->path(), destination)) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory()) {
      fs::create_directory(copy);
    } else {
      fs::copy_file(entry->path(), copy);
      fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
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
