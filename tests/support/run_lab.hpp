// Runs the cuda-lab command that was built beside the tests.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/process.hpp"

namespace lab::testing {

// `how` gives the folder, the environment and the input; its `argv` is filled in here.
inline ProcessResult run_lab(const std::vector<std::string>& arguments, Command how = {}) {
  how.argv = {LAB_BIN_DIR "/cuda-lab"};
  how.argv.insert(how.argv.end(), arguments.begin(), arguments.end());
  how.environment.emplace("CUDA_LAB_COURSE", LAB_SOURCE_DIR);
  how.environment.emplace("CUDA_LAB_NAME", "./lab");
  return run_process(how);
}

}  // namespace lab::testing
