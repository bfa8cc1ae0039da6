// Reading cuda_runtime.h and the C++ library takes most of a small file's time, so the result is
// kept for each set of options.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "toolchain.hpp"

namespace cudasim::compiler {

// The options that put cuda_runtime.h in front of a file, for this Clang command. They read it as
// text where nothing can be kept.
Arguments include_runtime_header(const Toolchain& toolchain, const Arguments& clang_command);

// The same, with a file's slow library headers behind it.
//
// They are read ahead only once the text before them has compiled without that help, so that a
// forgotten #include stays an error. That also spares a file that is compiled once the work.
class HeadersAhead {
 public:
  HeadersAhead(const Toolchain& toolchain, const CommandLine& line, const std::string& path);

  bool is_allowed() const;
  void allow() const;

  Arguments include(const Arguments& clang_command) const;

 private:
  const Toolchain& toolchain_;
  std::set<std::string> names_;
  std::filesystem::path permit_;
};

}  // namespace cudasim::compiler
