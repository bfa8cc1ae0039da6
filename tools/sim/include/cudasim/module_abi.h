// A module: device code that the compiler builds alone, and that the driver API loads.
//
// Its image is text, because programs keep what they take for PTX in a C string. The first line is
// `module_mark`, and the second is a shared object with two hexadecimal digits for each byte.
#pragma once

#include <string_view>

#include "kernel_abi.h"

namespace cudasim {

constexpr std::string_view module_mark = "// A module of CUDA Lab's simulator, in format 1\n";
constexpr std::string_view module_digits = "0123456789abcdef";

struct ModuleGlobal {
  const char* symbol;
  void* address;
};

// What the shared object exports, under the name below.
struct ModuleContents {
  size_t architecture;  // of the card that it was compiled for
  Table<const Kernel* const> kernels;
  Table<Variable* const> variables;
  Table<const ModuleGlobal> globals;
};
constexpr const char* module_contents_symbol = "cudasim_module";

// Ends the compiler's message, "FILE:LINE: error: WHAT...", for a feature that needs a real GPU.
constexpr std::string_view refusal_ending = " is not simulated; use --gpu";

// NVRTC asks for a mangled name by defining a device pointer with this prefix and a number from 0
// up. For each, the image gets a further line: the symbol that it points to.
constexpr const char* name_query_prefix = "cudasim_name_query_";

}  // namespace cudasim
