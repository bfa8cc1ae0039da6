// Files and folders. Every failure is an Error that names the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"

namespace lab {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path);

// Makes missing folders, and replaces the file in one step: it is never seen half written.
void write_file(const fs::path& path, std::string_view contents);

// With no ".", ".." or closing slash, so that filename() is its name however it was typed.
fs::path normal_path(const fs::path& path);

// Relative to `folder` if it lies under it, and otherwise as it is.
std::string path_from(const fs::path& folder, const fs::path& path);

// The path as the user would type it: relative if it lies under the current folder.
std::string display_path(const fs::path& path);

// A new, private folder that is removed with all it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Waits until no other process holds the lock. The system frees it if the holder dies.
class FileLock {
 public:
  // `waiting_note` is printed if there is a wait.
  explicit FileLock(const fs::path& path, std::string_view waiting_note = {});

 private:
  Descriptor file_;
};

}  // namespace lab
