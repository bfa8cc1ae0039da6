#include "build/cmake_tree.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "build/diagnosis.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

Command configure_command(const fs::path& root, const fs::path& folder, Backend backend) {
  std::vector<std::string> argv{"cmake",
                                "-S",
                                root,
                                "-B",
                                folder,
                                "-DLAB_BOOTSTRAP=OFF",
                                "-DLAB_QUICK_BUILD=ON",
                                "-DLAB_BACKEND=" + backend_name(backend)};
  if (!fs::exists(folder / "CMakeCache.txt")) {
    if (find_program("ninja")) argv.emplace_back("-GNinja");
    if (!environment_variable("CI")) argv.emplace_back("-DLAB_WARNINGS_AS_ERRORS=OFF");
  }
  // Given each time, as a cluster's jobs share one folder and land on different cards.
  if (const auto target =
          backend == Backend::gpu ? target_architecture(gpu_setup()) : std::nullopt) {
    argv.push_back(fmt::format("-DCMAKE_CUDA_ARCHITECTURES={}-{}", target->number,
                               target->machine_code ? "real" : "virtual"));
  }
  return Command(argv, Streams::merge);
}

// Ninja starts its lines with "[3/40]" and Make with "[ 7%]". Returns whether this is one of them.
bool read_progress(const std::string& line, std::size_t& done, std::size_t& total) {
  total = 100;
  return std::sscanf(line.c_str(), "[%zu/%zu]", &done, &total) >= 1;
}

void print_all_but_progress(const std::string& output) {
  for (const std::string& line : split_lines(output)) {
    if (std::size_t done = 0, total = 0; !read_progress(line, done, total)) {
      fmt::print(stderr, "{}\n", line);
    }
  }
}

ProcessResult run_with_progress(Command command, const std::string& title) {
  if (!is_terminal(stderr)) print_note(title + "...");
  ProgressBar bar(title, 1);
  command.on_output = [&bar](std::string_view output) {
    for (const std::string& line : split_lines(output)) {
      if (std::size_t done = 0, total = 0; read_progress(line, done, total)) bar.set(done, total);
    }
  };
  return run_process(command);
}

}  // namespace

CMakeTree::CMakeTree(const fs::path& root, Backend backend)
    : lock_(root / "build/lock", "Waiting for another build to finish..."),
      folder_(root / "build" / backend_name(backend)) {
  if (!find_program("cmake")) throw Error("this needs CMake: sudo apt-get install cmake");
  const bool existed = fs::exists(folder_);
  ProcessResult result =
      run_with_progress(configure_command(root, folder_, backend), "Configuring");
  if (!result.ok() && existed) {
    fs::remove(folder_ / "CMakeCache.txt");
    fs::remove_all(folder_ / "CMakeFiles");
    result = run_with_progress(configure_command(root, folder_, backend), "Configuring afresh");
  }
  if (!result.ok()) {
    print_all_but_progress(result.out);
    throw Error("CMake could not configure the course; its messages are above.");
  }
}

void CMakeTree::build(const std::string& target, const std::string& title) const {
  const Command command({"cmake", "--build", folder_, "--target", target, "--parallel",
                         std::to_string(default_jobs())},
                        Streams::merge);
  if (const ProcessResult result = run_with_progress(command, title); !result.ok()) {
    print_all_but_progress(result.out);
    throw Error("the build failed; the compiler's messages are above.", Status::wrong);
  }
}

}  // namespace lab
