#include "toolchain.hpp"

#include <utility>

#include "process.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

// ThreadSanitizer's instrumentation calls a hook at every load and store, and the runtime defines
// those hooks. Only -O0 keeps each access as it was written.
Arguments instrumentation() {
  return {
      "-O0", "-g",
      "-gdwarf-4",  // older versions of libbacktrace cannot read Clang's DWARF 5
      // They also lose a function's lines if it touches an inline function that two files share.
      "-falign-functions=256", "-fno-omit-frame-pointer", "-fsanitize=thread,alignment,bounds",
      "-fno-builtin-printf", "-fno-builtin-memcpy", "-fno-builtin-memmove", "-fno-builtin-memset",
      "-fstack-clash-protection", "-fno-plt", "-pthread"};
}

Arguments gcc_instrumentation() {
  return {"--param=tsan-instrument-func-entry-exit=0", "--param=tsan-distinguish-volatile=1",
          "-Wno-tsan"};
}

Arguments clang_instrumentation(const Arguments& options) {
  Arguments flags{"-mllvm",
                  "-tsan-instrument-func-entry-exit=0",
                  "-mllvm",
                  "-tsan-distinguish-volatile",
                  "-mllvm",
                  "-tsan-instrument-read-before-write",
                  "-Qunused-arguments"};
  // The counters need to hear of every basic block, and Clang would skip some.
  if (std::count(options.begin(), options.end(), "-fsanitize-coverage=trace-pc") > 0) {
    flags.emplace_back("-fsanitize-coverage=no-prune");
  }
  return flags;
}

// The runtime defines __wrap_NAME for each. The last six are operators new and delete.
std::string wrapped_functions() {
  std::string flag = "-Wl";
  for (const char* name :
       {"memcpy", "memmove", "memset", "printf", "malloc", "calloc", "realloc", "free",
        "__assert_fail", "_Znwm", "_Znam", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm"}) {
    flag += std::string(",--wrap=") + name;
  }
  return flag;
}

// An installation has its own copy, and a build tree uses the sources.
std::filesystem::path find_headers(const std::filesystem::path& prefix) {
  const auto installed = prefix / "share/cuda-lab/course/tools/sim/include";
  return std::filesystem::exists(installed) ? installed : CUDASIM_SOURCE_HEADERS;
}

}  // namespace

Toolchain::Toolchain(std::string compiler, const std::filesystem::path& prefix)
    : compiler_(std::move(compiler)),
      include_folder_(find_headers(prefix)),
      library_folder_(prefix / "lib"),
      is_clang_(contains(run({compiler_, "--version"}).output, "clang")) {}

Arguments Toolchain::compile_command(const CommandLine& line) const {
  // Of two options that disagree the later wins: the caller may choose the standard, but not -O2.
  return Arguments{compiler_, "-std=gnu++17"} + line.compile_options + instrumentation() +
         (is_clang_ ? clang_instrumentation(line.compile_options) : gcc_instrumentation());
}

Arguments Toolchain::simulator_headers() const {
  return {"-I", include_folder_, "-D__CUDA_LAB_SIM__"};
}

Arguments Toolchain::cuda_preprocessor_options() const {
  return {"-DCUDASIM_REWRITING", "-D__CUDACC__", "-include", include_folder_ / "cuda_runtime.h"};
}

Arguments Toolchain::device_pass_options() { return {"-D__CUDA_ARCH__=750"}; }

Arguments Toolchain::preprocessed_input_options() const {
  Arguments language{"-x", "c++-cpp-output"};
  if (!is_clang_) return language;
  // Clang forgives these in a macro, and can no longer tell what came from one. It also objects to
  // Latin-1 strings, which nvcc and GCC pass through.
  return language + Arguments{"-Wno-parentheses-equality", "-Wno-unused-value", "-Wno-self-assign",
                              "-Wno-constant-logical-operand", "-Wno-invalid-source-encoding"};
}

Arguments Toolchain::link_command(const Arguments& inputs) const {
  // The runtime finds its own libraries, where a conda environment's linker would not.
  return Arguments{compiler_, "-Wl,--allow-shlib-undefined"} + inputs +
         Arguments{wrapped_functions(), library_folder_ / "libcudasim.so",
                   "-Xlinker",          "-rpath",
                   "-Xlinker",          library_folder_,
                   "-pthread"};
}

}  // namespace cudasim::compiler
