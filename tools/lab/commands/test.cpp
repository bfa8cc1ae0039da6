#include "commands/test.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/cmake_tree.hpp"
#include "build/locations.hpp"
#include "build/stages.hpp"
#include "support/parallel.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

void require_label(const fs::path& build_folder, const std::string& label) {
  const std::vector<std::string> labels = split_lines(read_file(build_folder / "test-labels.txt"));
  if (std::find(labels.begin(), labels.end(), label) != labels.end()) return;
  throw Error(fmt::format("no test has the label '{}'.{} The labels are {}.", label,
                          did_you_mean(label, labels), join(labels, ", ")));
}

// Returns the build folder, which is no longer locked: tests may build things too.
fs::path build_tests(const fs::path& root, Backend backend, const std::string& label) {
  const CMakeTree tree(root, backend);
  if (!label.empty()) require_label(tree.folder(), label);
  tree.build(label.empty() ? "all" : "tests-" + label, "Building the tests");
  if (const std::string missing = read_file(tree.folder() / "missing-packages.txt");
      !missing.empty()) {
    print_note("Parts that need these missing packages are not tested: " + missing);
  }
  return tree.folder();
}

// A test that waits for a download, such as a model's weights, says nothing about the GPU.
bool skipped_a_needed_test(const std::string& junit) {
  for (std::size_t at = 0; (at = junit.find("<skipped", at)) != std::string::npos; ++at) {
    const std::string test = junit.substr(at, junit.find("</testcase>", at) - at);
    if (!contains(test, "SKIPPED: optional download")) return true;
  }
  return false;
}

}  // namespace

Status test(const TestOptions& options) {
  const fs::path root = writable_course_root();
  if (!fs::exists(root / "tests")) throw Error("this copy of the course has no tests folder.");
  const auto stage = find_stage(root, options.label);
  const std::string label = stage ? stage->name : options.label;
  const Backend backend = choose_backend(options.backend);
  fmt::print("Testing on {}.\n", describe_backend(backend));

  const TempFolder scratch;
  const fs::path results = scratch.path() / "results.xml";
  Command ctest({"ctest", "--test-dir", build_tests(root, backend, label), "--no-tests=error",
                 "--output-on-failure", "--progress", "--no-label-summary", "--output-junit",
                 results, "--parallel", std::to_string(default_jobs())},
                Streams::inherit);
  if (!label.empty()) ctest.argv.insert(ctest.argv.end(), {"--label-regex", "^" + label + "$"});
  ctest.environment = {{"CUDA_LAB_COURSE", ""}, {"CUDA_LAB_NAME", ""}};  // as under plain ctest
  if (!run_process(ctest).ok()) return Status::wrong;

  // ctest says "100% passed" even if it skipped every test.
  if (options.backend == Backend::gpu && skipped_a_needed_test(read_file(results))) {
    throw Error("some tests were skipped, and under --gpu every test must run.", Status::wrong);
  }
  return Status::ok;
}

}  // namespace lab
