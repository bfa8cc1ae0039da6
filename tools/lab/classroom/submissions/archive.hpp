// Reads and writes archives through libarchive. Reading never puts anything on disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

struct archive;

namespace lab {

// The archive is damaged, encrypted or past a limit. The message does not name the archive.
class ArchiveError : public Error {
 public:
  using Error::Error;
};

enum class EntryKind { file, folder, link };

struct ArchiveEntry {
  std::string path;
  EntryKind kind = EntryKind::file;
  std::uintmax_t bytes = 0;  // as the archive claims
};

// Reads zip and tar, plain or compressed, and 7z.
class ArchiveReader {
 public:
  static ArchiveReader from_file(const std::filesystem::path& file);
  static ArchiveReader from_memory(std::string_view bytes);  // `bytes` must outlive the reader

  std::optional<ArchiveEntry> next();
  // The current entry's content. Throws when it is longer than the archive claimed.
  std::string content();

 private:
  ArchiveReader();

  std::unique_ptr<archive, int (*)(archive*)> handle_;
  std::uintmax_t claimed_bytes_ = 0;
};

struct PackedFile {
  std::string path;
  std::string content;
  bool executable = false;
};

// The bytes of a zip that holds `files`.
std::string make_zip(const std::vector<PackedFile>& files);

}  // namespace lab
