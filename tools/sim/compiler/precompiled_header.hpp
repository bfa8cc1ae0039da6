// Reading cuda_runtime.h and the C++ library takes most of a small file's time, so the result is
// kept for each set of options.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "toolchain.hpp"

namespace cudasim::compiler {

// The options that put cuda_runtime.h in front of a file, for this Clang command. They read it as
// text where nothing can be kept.
Arguments include_runtime_header(const Toolchain& toolchain, const Arguments& clang_command);

// The same, with a file's slow library headers behind it.
//
// The host's side reads them ahead only once the text before them has compiled without that help,
// so that a forgotten #include stays an error. The device's side need not prove that again, and so
// many files can share one precompiled header there. Neither is made for the first file that could
// use it, which may be compiled only once.
class HeadersAhead {
 public:
  HeadersAhead(const Toolchain& toolchain, const CommandLine& line, const std::string& path);

  bool is_allowed() const { return !host_names_.empty() || !device_names_.empty(); }
  void note_success() const;

  Arguments include(Side side, const Arguments& clang_command) const;

 private:
  const Toolchain& toolchain_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> permits_;  // which a success earns
  std::set<std::string> host_names_;
  std::set<std::string> device_names_;
};

}  // namespace cudasim::compiler
