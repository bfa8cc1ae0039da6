// The host compiler, and every flag that the simulator needs from it.
#pragma once

#include <filesystem>
#include <string>

#include "command_line.hpp"

namespace cudasim::compiler {

class Toolchain {
 public:
  // `prefix` is the folder that holds the simulator's bin/ and lib/.
  Toolchain(std::string compiler, const std::filesystem::path& prefix);

  // The start of a command that preprocesses or compiles, with the caller's options.
  Arguments compile_command(const CommandLine& line) const;

  // Comes before the caller's own -I, because a real toolkit's headers must not win.
  Arguments simulator_headers() const;

  // What nvcc does for a .cu file, in the host's pass and in the device's.
  Arguments cuda_preprocessor_options() const;
  static Arguments device_pass_options();

  // For compiling text that has been through the preprocessor.
  Arguments preprocessed_input_options() const;

  Arguments link_command(const Arguments& inputs) const;

 private:
  std::string compiler_;
  std::filesystem::path include_folder_;
  std::filesystem::path library_folder_;
  bool is_clang_;
};

}  // namespace cudasim::compiler
