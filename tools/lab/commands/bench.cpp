#include "commands/bench.hpp"

#include <fmt/format.h>

#include "build/cmake_tree.hpp"
#include "build/locations.hpp"
#include "build/stages.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace lab {
namespace {

fs::path build_benchmark(const fs::path& root) {
  const CMakeTree tree(root, Backend::gpu);
  tree.build("cuda-lab-bench", "Building the benchmark");
  return tree.folder() / "bin/cuda-lab-bench";
}

}  // namespace

Status bench(const BenchOptions& options) {
  for (const std::string& output : {options.json, options.svg}) require_not_source(output);
  const fs::path root = writable_course_root();
  if (!fs::exists(root / "tools/bench")) throw Error("this copy of the course has no benchmark.");
  print_note(fmt::format("Measuring on {}.", describe_backend(choose_backend(Backend::gpu))));

  Command command({build_benchmark(root)}, Streams::inherit);
  if (!options.json.empty()) command.argv.insert(command.argv.end(), {"--json", options.json});
  if (!options.svg.empty()) command.argv.insert(command.argv.end(), {"--svg", options.svg});
  command.argv.insert(command.argv.end(), options.arguments.begin(), options.arguments.end());

  const ProcessResult result = run_process(command);
  if (result.ok()) return Status::ok;
  throw Error("the benchmark " + describe_ending(result) + ".", status_of(result));
}

}  // namespace lab
