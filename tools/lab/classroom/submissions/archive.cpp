#include "classroom/submissions/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <ctime>

#include "support/utf8_locale.hpp"

namespace lab {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 10;

void require_success(la_ssize_t status, archive* handle) {
  if (status >= ARCHIVE_OK) return;
  const char* reason = archive_error_string(handle);
  throw ArchiveError(reason != nullptr ? reason : "it is damaged");
}

EntryKind kind_of(archive_entry* entry) {
  if (archive_entry_filetype(entry) == AE_IFDIR) return EntryKind::folder;
  const bool plain =
      archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
  return plain ? EntryKind::file : EntryKind::link;
}

la_ssize_t append_to_string(archive* /*handle*/, void* text, const void* bytes, std::size_t size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  return static_cast<la_ssize_t>(size);
}

void add_to_zip(archive* zip, const PackedFile& file) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), file.path.c_str());
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_perm(entry.get(), file.executable ? 0755 : 0644);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(file.content.size()));
  // Zip times have no zone. Yesterday is in the past everywhere, so that make sees no clock skew.
  constexpr std::time_t day = std::time_t{24} * 60 * 60;
  archive_entry_set_mtime(entry.get(), std::time(nullptr) - day, 0);
  require_success(archive_write_header(zip, entry.get()), zip);
  require_success(archive_write_data(zip, file.content.data(), file.content.size()), zip);
}

}  // namespace

ArchiveReader::ArchiveReader() : handle_(archive_read_new(), archive_read_free) {
  // A zip that is read as a stream need not say how large its files are.
  archive_read_support_format_zip_seekable(handle_.get());
  archive_read_support_format_tar(handle_.get());
  archive_read_support_format_7zip(handle_.get());
  archive_read_support_filter_gzip(handle_.get());
  archive_read_support_filter_bzip2(handle_.get());
  archive_read_support_filter_xz(handle_.get());
}

ArchiveReader ArchiveReader::from_file(const std::filesystem::path& file) {
  ArchiveReader reader;
  archive* handle = reader.handle_.get();
  require_success(archive_read_open_filename(handle, file.c_str(), block_bytes), handle);
  return reader;
}

ArchiveReader ArchiveReader::from_memory(std::string_view bytes) {
  ArchiveReader reader;
  archive* handle = reader.handle_.get();
  require_success(archive_read_open_memory(handle, bytes.data(), bytes.size()), handle);
  return reader;
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  const Utf8Locale locale;  // or libarchive drops the names that have accents
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(handle_.get(), &entry);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status != ARCHIVE_WARN) require_success(status, handle_.get());

  const char* path = archive_entry_pathname(entry);
  if (path == nullptr) throw ArchiveError("it holds a file whose name cannot be read");
  claimed_bytes_ = static_cast<std::uintmax_t>(archive_entry_size(entry));
  return ArchiveEntry{path, kind_of(entry), claimed_bytes_};
}

std::string ArchiveReader::content() {
  std::string bytes;
  std::array<char, block_bytes> block{};
  while (const la_ssize_t size = archive_read_data(handle_.get(), block.data(), block.size())) {
    require_success(size, handle_.get());
    bytes.append(block.data(), static_cast<std::size_t>(size));
    if (bytes.size() > claimed_bytes_) throw ArchiveError("a file is larger than it claims");
  }
  return bytes;
}

std::string make_zip(const std::vector<PackedFile>& files) {
  const Utf8Locale locale;
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
  archive_write_set_format_zip(zip.get());
  archive_write_set_options(
      zip.get(), "compression-level=1");  // the default would double the time of `assign`
  archive_write_set_bytes_in_last_block(zip.get(), 1);
  require_success(archive_write_open(zip.get(), &bytes, nullptr, append_to_string, nullptr),
                  zip.get());
  for (const auto& file : files) add_to_zip(zip.get(), file);
  require_success(archive_write_close(zip.get()), zip.get());
  return bytes;
}

}  // namespace lab
