#include "build/compile.hpp"

#include <fmt/format.h>

#include "build/diagnosis.hpp"
#include "build/locations.hpp"
#include "build/toolchain.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

fs::path require_nvcc() {
  const auto nvcc = find_nvcc();
  if (!nvcc) throw Error("nvcc was not found: install the CUDA toolkit.");
  return *nvcc;
}

std::vector<std::string> gpu_compiler(bool debug) {
  std::vector<std::string> argv = nvcc_command(require_nvcc());
  if (debug) {
    argv.insert(argv.end(), {"-g", "-G"});
  } else {
    argv.insert(argv.end(), {"-O2", "-lineinfo"});
  }
  // Machine code alone where possible: a driver refuses PTX from a newer toolkit.
  if (const auto target = target_architecture(gpu_setup())) {
    // With the "a", Hopper's code may use the instructions that no later card has.
    const bool is_hopper = target->number == 90 && target->machine_code;
    argv.push_back(fmt::format("-gencode=arch=compute_{0}{1},code={2}_{0}{1}", target->number,
                               is_hopper ? "a" : "", target->machine_code ? "sm" : "compute"));
  }
  return argv;
}

// nvcc gives these warnings unasked.
std::vector<std::string> sim_compiler(const BuildRequest& request) {
  std::vector<std::string> argv{require_simulator(), require_host_compiler(), "-Wformat",
                                "-Wuninitialized"};
  if (request.debug) argv.emplace_back("-g");
  if (!request.runs_unchecked) argv.emplace_back("--checked-only");
  return argv;
}

std::string as_argument(const fs::path& file, Backend backend) {
  const std::string name = file.string();
  if (backend == Backend::gpu && !suits_nvcc(file)) {
    throw Error(fmt::format("nvcc cannot take a path with $, `, \" or \\ in it: rename {}",
                            fs::absolute(file).string()));
  }
  return starts_with(name, "-") || starts_with(name, "@") ? "./" + name : name;
}

// /opt/gcc for /opt/gcc/bin/g++. A script that lies elsewhere stands for itself alone: the folder
// above it may be somebody's home.
fs::path installation_of(const fs::path& program) {
  const fs::path folder = program.parent_path();
  return folder.filename() == "bin" ? folder.parent_path() : program;
}

fs::path real_installation_of(const fs::path& program) {
  return installation_of(fs::canonical(program));
}

}  // namespace

Command build_command(const BuildRequest& request) {
  std::vector<std::string> argv =
      request.backend == Backend::gpu ? gpu_compiler(request.debug) : sim_compiler(request);
  argv.emplace_back("-std=c++17");
  for (const fs::path& source : request.sources)
    argv.push_back(as_argument(source, request.backend));
  argv.insert(argv.end(), request.flags.begin(), request.flags.end());
  argv.insert(argv.end(), {"-o", as_argument(request.output, request.backend)});
  Command command(argv, Streams::merge);
  // A sandbox hides HOME, by which an installed simulator would find its precompiled headers.
  command.environment["XDG_CACHE_HOME"] = user_cache_folder();
  return command;
}

ProcessResult build_program(const BuildRequest& request) {
  return run_process(build_command(request));
}

std::vector<fs::path> toolchain_folders(Backend backend) {
  std::vector<fs::path> folders{real_installation_of(require_host_compiler())};
  if (backend == Backend::gpu) {
    // nvcc is also needed by the path that it is called by, often through the link /usr/local/cuda.
    const fs::path nvcc = require_nvcc();
    folders.insert(folders.end(), {installation_of(nvcc), real_installation_of(nvcc),
                                   toolkit_programs_folder(nvcc).parent_path()});
  } else {
    folders.insert(folders.end(), {real_installation_of(require_clang()), tools_prefix() / "bin",
                                   tools_prefix() / "lib", bundled_course() / "tools/sim/include",
                                   user_cache_folder() / "cuda-lab/headers"});
  }
  return folders;
}

}  // namespace lab
