// The two compilers: Clang reads the program, and the caller's own lends its libraries and links.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "command_line.hpp"

namespace cudasim::compiler {

// A .cu file is read twice, as nvcc reads it.
enum class Side : std::uint8_t { host, device, plain_cpp };

// Options for Clang's front end itself, past its driver.
Arguments for_front_end(const Arguments& options);

class Toolchain {
 public:
  // `prefix` is the folder that holds the simulator's bin/ and lib/.
  Toolchain(std::string compiler, const std::filesystem::path& prefix);

  // Clang, with every option that can change what a system header means.
  Arguments clang_command(Side side, const CommandLine& line) const;

  // To be added to that, for LLVM bitcode on standard output.
  Arguments bitcode_options(Side side, const CommandLine& line) const;

  Arguments link_command(Arguments inputs) const;

  // A student's first build leaves out cuBLAS, cuRAND, NVRTC and the driver API. Returns whether
  // they were missing, and have now been built.
  bool build_missing_libraries() const;

  const std::filesystem::path& include_folder() const { return include_folder_; }
  const std::filesystem::path& library_folder() const { return library_folder_; }
  const std::filesystem::path& cache_folder() const { return cache_folder_; }

 private:
  std::filesystem::path optional_libraries() const;

  std::string compiler_;
  std::filesystem::path include_folder_;
  std::filesystem::path library_folder_;
  std::filesystem::path cache_folder_;
  Arguments system_headers_;
  bool is_clang_;
};

}  // namespace cudasim::compiler
