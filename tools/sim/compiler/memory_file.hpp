// A file with no name on any disk, so that an interrupted build leaves nothing behind.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

namespace cudasim::compiler {

class MemoryFile {
 public:
  explicit MemoryFile(std::string_view content = {})
      : descriptor_(static_cast<int>(checked(memfd_create("cudasim", 0)))) {
    for (std::size_t done = 0; done < content.size();) {
      done += checked(pwrite(descriptor_, &content[done], content.size() - done, offset(done)));
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  int descriptor() const { return descriptor_; }

  // Valid in child processes too, which inherit the descriptor.
  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

  std::string read() const {
    std::string content(checked(lseek(descriptor_, 0, SEEK_END)), '\0');
    content.resize(checked(pread(descriptor_, content.data(), content.size(), 0)));
    return content;
  }

 private:
  static off_t offset(std::size_t bytes) { return static_cast<off_t>(bytes); }

  static std::size_t checked(ssize_t result) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "temporary file");
    return static_cast<std::size_t>(result);
  }

  int descriptor_;
};

}  // namespace cudasim::compiler
