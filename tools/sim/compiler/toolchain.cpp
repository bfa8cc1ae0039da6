#include "toolchain.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "process.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

Arguments language_options(Side side) {
  if (side == Side::plain_cpp) return {"-x", "c++"};
  // With no toolkit, but launching as recent ones do.
  const Arguments cuda =
      Arguments{"-x",
                "cuda",
                side == Side::host ? "--cuda-host-only" : "--cuda-device-only",
                "--cuda-gpu-arch=sm_75",
                "--cuda-path=/nonexistent",
                "-nocudainc",
                "-nocudalib"} +
      for_front_end({"-target-sdk-version=11.0", "-fcuda-allow-variadic-functions"});
  // Clang 15 refuses __float128 on the device's side, where libstdc++ would declare it.
  const Arguments no_float128{"-U__FLOAT128__", "-U__SIZEOF_FLOAT128__"};
  // C++20's modules would take a precompiled host function and its device overload for one.
  return cuda + no_float128 + for_front_end({"-fno-cxx-modules"});
}

// A program gives the same results on Arm as on x86-64, where it may be graded. Arm's own `char` is
// unsigned, and its compilers fuse multiplies with adds.
Arguments same_arithmetic_everywhere() { return {"-fsigned-char", "-ffp-contract=off"}; }

// What nvcc and g++ accept, and Clang would refuse.
Arguments leniency() {
  return {"-fno-strict-return",  // or a forgotten `return` traps, even if nothing uses the value
          "-Wno-c++11-narrowing",
          "-Wno-register",
          "-Wno-reserved-user-defined-literal",
          "-Wno-invalid-source-encoding",
          "-Wno-unknown-warning-option",
          "-Wno-ignored-optimization-argument",
          "-Wno-unknown-cuda-version",
          "-Wno-unknown-pragmas",
          "-Qunused-arguments"};
}

bool is_about_messages(const std::string& option) {
  return starts_with(option, "-W") || starts_with(option, "-fdiagnostics") || option == "-w";
}

// Clang would refuse a choice of x86's floating-point unit on the device's side.
bool shapes_the_code(const std::string& option) {
  return !is_about_messages(option) && !starts_with(option, "-mfpmath=");
}

bool configures_libraries(const std::string& option) {
  return starts_with(option, "-D_") || starts_with(option, "-U_") || option == "-DNDEBUG";
}

// The folders that the compiler lists, but for that of its own built-in headers. They come after
// Clang's, which hold its `new` for kernels.
Arguments system_headers_in(const std::string& listing) {
  Arguments options{"-nostdlibinc"};
  std::istringstream lines(
      listing.substr(std::min(listing.find("#include <...>"), listing.size())));
  std::string line;
  for (std::getline(lines, line); std::getline(lines, line) && starts_with(line, " ");) {
    const auto folder = std::filesystem::path(line.substr(1)).lexically_normal();
    if (!exists(folder / "stdarg.h") && folder.filename() != "include-fixed")
      options = options + Arguments{"-idirafter", folder};
  }
  return options;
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

// The code that Clang makes for OpenMP calls LLVM's library, where g++ would link GCC's.
void use_clangs_openmp(Arguments& inputs) {
  const auto links_openmp = [](const std::string& input) {
    return is_one_of(input, {"-fopenmp", "-lgomp"}) || ends_with(input, "/libgomp.so");
  };
  const auto others_end = std::remove_if(inputs.begin(), inputs.end(), links_openmp);
  if (others_end == inputs.end()) return;
  inputs.erase(others_end, inputs.end());
  const std::filesystem::path library = CUDASIM_OPENMP_LIBRARY;
  if (!exists(library))
    throw std::runtime_error(
        "OpenMP needs the package libomp-dev: install it, and build CUDA Lab again");
  inputs = inputs + Arguments{library, "-Xlinker", "-rpath", "-Xlinker", library.parent_path()};
}

constexpr const char* installed_headers = "share/cuda-lab/course/tools/sim/include";

std::filesystem::path user_cache_folder() {
  const char* chosen = std::getenv("XDG_CACHE_HOME");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "/nonexistent") / ".cache";
}

}  // namespace

Arguments for_front_end(const Arguments& options) {
  Arguments passed;
  for (const std::string& option : options) passed = passed + Arguments{"-Xclang", option};
  return passed;
}

Toolchain::Toolchain(std::string compiler, const std::filesystem::path& prefix)
    : compiler_(std::move(compiler)), library_folder_(prefix / "lib") {
  // A build tree uses the sources and holds its own cache, so that removing it removes everything.
  const bool is_installed = exists(prefix / installed_headers);
  include_folder_ = is_installed ? prefix / installed_headers : CUDASIM_SOURCE_HEADERS;
  cache_folder_ = (is_installed ? user_cache_folder() / "cuda-lab" : library_folder_) / "headers";

  const std::string listing = run({compiler_, "-E", "-v", "-x", "c++", "/dev/null"}).messages;
  system_headers_ = system_headers_in(listing);
  is_clang_ = contains(listing, "clang version");
}

Arguments Toolchain::clang_command(Side side, const CommandLine& line) const {
  // The simulator's headers come before the caller's own -I, as a real toolkit's must not win.
  Arguments command = Arguments{CUDASIM_CLANG,        "-std=gnu++17", "-I",      include_folder_,
                                "-D__CUDA_LAB_SIM__", "-fPIC",        "-pthread"} +
                      language_options(side) + same_arithmetic_everywhere() + system_headers_;
  // Not by --cuda-gpu-arch, as Clang 15 knows no recent card.
  const std::string architecture = std::to_string(10 * line.code.card->architecture);
  if (side != Side::plain_cpp) command.push_back("-D__CUDA_ARCH_LIST__=" + architecture);
  if (side == Side::device)
    command = command + Arguments{"-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + architecture};
  // The runtime must see these calls.
  for (const std::string name : {"printf", "memcpy", "memmove", "memset"})
    command.push_back("-fno-builtin-" + name);
  std::copy_if(line.compile_options.begin(), line.compile_options.end(),
               std::back_inserter(command), shapes_the_code);
  std::copy_if(line.preprocessor_options.begin(), line.preprocessor_options.end(),
               std::back_inserter(command), configures_libraries);
  return side == Side::device
             ? command +
                   for_front_end({"-fsanitize=array-bounds", "-fsanitize-recover=array-bounds"})
             : command;
}

Arguments Toolchain::bitcode_options(Side side, const CommandLine& line) const {
  Arguments options = Arguments{"-c", "-emit-llvm", "-o", "-", "-fdebug-compilation-dir=."} +
                      for_front_end({"-disable-llvm-passes", "-disable-O0-optnone"}) +
                      line.preprocessor_options;
  std::copy_if(line.compile_options.begin(), line.compile_options.end(),
               std::back_inserter(options), is_about_messages);
  // A project that g++ builds has not agreed to Clang's warnings.
  if (!is_clang_) options.emplace_back("-Wno-error");
  options = options + leniency();
  // The passes take names and types from the device's debug information. The host's side gives the
  // warnings for both. Only a constant that is kept shows whether it was declared for the device.
  if (side == Side::device)
    return options + Arguments{"-g", "-w", "-fkeep-static-consts"} +
           for_front_end({"-debug-info-kind=limited"});
  // Older versions of libbacktrace cannot read Clang's DWARF 5.
  options = options + Arguments{"-gdwarf-4", line.code.is_for_debugger ? "-fstandalone-debug"
                                                                       : "-gline-tables-only"};
  // Without the name of a GPU's binary, Clang would not list the kernels.
  return side == Side::host ? options + for_front_end({"-fcuda-include-gpubinary", "/dev/null"})
                            : options;
}

Arguments Toolchain::link_command(Arguments inputs) const {
  use_clangs_openmp(inputs);
  if (exists(optional_libraries())) {
    inputs =
        inputs + Arguments{"-Wl,--push-state,--as-needed", optional_libraries(), "-Wl,--pop-state"};
  }
  // The runtime finds its own libraries, where a conda environment's linker would not.
  return Arguments{compiler_, "-Wl,--allow-shlib-undefined"} + inputs +
         Arguments{wrapped_functions(), library_folder_ / "libcudasim.so",
                   "-Xlinker",          "-rpath",
                   "-Xlinker",          library_folder_,
                   "-pthread"};
}

bool Toolchain::build_missing_libraries() const {
  const std::filesystem::path tree = library_folder_.parent_path();
  if (exists(optional_libraries()) || !exists(tree / "CMakeCache.txt")) return false;
  std::cerr << "note: building the simulator's cuBLAS, cuRAND, NVRTC and driver API, once\n";
  // Every build of this tree holds that lock.
  const Outcome built = run({"flock", tree.parent_path() / "lock", CUDASIM_CMAKE, "--build", tree,
                             "--target", "cudasim", "--parallel"});
  if (!built.succeeded)
    throw std::runtime_error("they did not build:\n" + built.output + built.messages);
  return true;
}

std::filesystem::path Toolchain::optional_libraries() const {
  return library_folder_ / "libcudasim-libraries.so";
}

}  // namespace cudasim::compiler
