// What the driver API needs of compiled code: see cudasim/module_abi.h.
#pragma once

#include <string>
#include <vector>

#include "device/lowering.hpp"

namespace cudasim::compiler {

// Removes NVRTC's queries from the device's code, and returns the symbols that they point to.
std::vector<std::string> answer_name_queries(Module& device);

// A module lists its kernels and variables, where a program would register them.
void list_module_contents(Module& host, const DeviceExports& exports, const Card& card);

// For --own-kernels. Refuses a call of the driver API or NVRTC, and marks the program so that the
// runtime refuses any that is made by another route.
void forbid_modules(Module& host);

}  // namespace cudasim::compiler
