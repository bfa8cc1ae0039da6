#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <system_error>

#include "support/error.hpp"
#include "support/terminal.hpp"

namespace lab {
namespace {

constexpr mode_t ordinary_permissions = 0666;

void make_parent_folders(const fs::path& path) {
  std::error_code failure;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), failure);
  if (failure) throw Error(fmt::format("cannot write {}: {}", path.string(), failure.message()));
}

// A file that is replaced keeps the permissions that its owner gave it.
bool write_in_place(const fs::path& path, std::string_view contents,
                    fs::file_status replaced = {}) {
  const Descriptor file(
      open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, ordinary_permissions));
  if (file.is_open() && fs::is_regular_file(replaced))
    fchmod(file.get(), static_cast<mode_t>(replaced.permissions()));
  while (file.is_open() && !contents.empty()) {
    const ssize_t written = write(file.get(), contents.data(), contents.size());
    if (written < 0) return false;
    contents.remove_prefix(static_cast<std::size_t>(written));
  }
  return file.is_open();
}

}  // namespace

std::string read_file(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string contents;
  std::array<char, 16384> chunk{};
  while (file.is_open()) {
    const ssize_t count = read(file.get(), chunk.data(), chunk.size());
    if (count == 0) return contents;
    if (count < 0) break;
    contents.append(chunk.data(), static_cast<std::size_t>(count));
  }
  throw system_failure("cannot read " + path.string());
}

void write_file(const fs::path& path, std::string_view contents) {
  make_parent_folders(path);
  // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
  if (fs::is_other(path) || fs::is_symlink(path)) {
    if (!write_in_place(path, contents)) throw system_failure("cannot write " + path.string());
    return;
  }

  static std::atomic<unsigned> drafts{0};
  const fs::path draft = path.parent_path() / fmt::format(".draft-{}-{}", getpid(), drafts++);
  if (!write_in_place(draft, contents, fs::status(path)) ||
      rename(draft.c_str(), path.c_str()) != 0) {
    const std::string message = system_failure("cannot write " + path.string()).what();
    unlink(draft.c_str());
    throw Error(message);
  }
}

fs::path normal_path(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path();
}

std::string path_from(const fs::path& folder, const fs::path& path) {
  const fs::path relative = fs::absolute(path).lexically_normal().lexically_relative(folder);
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

std::string display_path(const fs::path& path) { return path_from(fs::current_path(), path); }

TempFolder::TempFolder() {
  std::string pattern = fs::absolute(fs::temp_directory_path() / "cuda-lab-XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) throw system_failure("cannot create " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

FileLock::FileLock(const fs::path& path, std::string_view waiting_note) {
  make_parent_folders(path);
  file_ = Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, ordinary_permissions));
  if (!file_.is_open()) throw system_failure("cannot open " + path.string());
  if (flock(file_.get(), LOCK_EX | LOCK_NB) == 0) return;
  if (!waiting_note.empty()) print_note(waiting_note);
  if (flock(file_.get(), LOCK_EX) != 0) throw system_failure("cannot lock " + path.string());
}

}  // namespace lab
