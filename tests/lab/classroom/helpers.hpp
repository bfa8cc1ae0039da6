#pragma once

#include <string>
#include <vector>

#include "classroom/submissions/archive.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace lab::testing {

using Files = std::vector<PackedFile>;

inline void write_files(const fs::path& folder, const Files& files) {
  for (const auto& file : files) write_file(folder / file.path, file.content);
}

inline Files read_zip(const fs::path& zip) {
  Files files;
  auto reader = ArchiveReader::from_file(zip);
  while (const auto entry = reader.next()) files.push_back({entry->path, reader.content()});
  return files;
}

}  // namespace lab::testing
