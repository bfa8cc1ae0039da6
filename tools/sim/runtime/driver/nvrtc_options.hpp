// NVRTC's options, as the simulator's compiler needs them.
#pragma once

#include <string>
#include <vector>

namespace cudasim {

struct NvrtcOptions {
  std::vector<std::string> arguments;
  bool makes_cubin = false;  // only for a real architecture, such as sm_80
  bool defaults_to_device = false;
  std::string invalid;  // an option that NVRTC does not have, or that lacks its value
};

// Ends the program at an option that asks for another kind of code than a module.
NvrtcOptions read_nvrtc_options(const std::vector<std::string>& words);

}  // namespace cudasim
