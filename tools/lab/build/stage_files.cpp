#include "build/stage_files.hpp"

#include <fmt/format.h>

#include <functional>
#include <sstream>

#include "build/locations.hpp"
#include "build/toolchain.hpp"
#include "support/environment.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

struct PackagedLibrary {
  std::string package;
  std::string header;
  std::string name;  // for -l; empty if it is all headers
};

std::vector<PackagedLibrary> packaged_libraries() {
  return {{"nlohmann-json3-dev", "nlohmann/json.hpp", ""}, {"libpcre2-dev", "pcre2.h", "pcre2-8"}};
}

// The one that will link the program.
std::string plain_compiler(Backend backend) {
  const auto for_nvcc = environment_variable("CUDAHOSTCXX");
  return backend == Backend::gpu && for_nvcc ? *for_nvcc : require_host_compiler().string();
}

bool compiler_finds(Backend backend, const std::string& header) {
  const TempFolder scratch;
  const fs::path probe = scratch.path() / "probe.cpp";
  write_file(probe, fmt::format("#if !__has_include(<{}>)\n#error\n#endif\n", header));
  return run_process(Command({plain_compiler(backend), "-E", probe})).ok();
}

std::optional<fs::path> prefix_with(const std::string& header) {
  std::istringstream prefixes(environment_variable("CMAKE_PREFIX_PATH").value_or("") + ":" +
                              environment_variable("CONDA_PREFIX").value_or(""));
  for (std::string prefix; std::getline(prefixes, prefix, ':');) {
    std::error_code unreadable;
    if (!prefix.empty() && fs::exists(fs::path(prefix) / "include" / header, unreadable))
      return fs::absolute(prefix);
  }
  return std::nullopt;
}

// By its path, and static if possible: -L would also bring in the prefix's own C++ library.
std::vector<std::string> flags_to_link(const fs::path& prefix, const std::string& name) {
  for (const fs::path& folder : {prefix / "lib", prefix / "lib64"}) {
    const std::string stem = folder / ("lib" + name);
    if (fs::exists(stem + ".a")) return {stem + ".a"};
    if (fs::exists(stem + ".so")) return {stem + ".so", "-Xlinker", "-rpath=" + folder.string()};
  }
  return {"-l" + name};
}

void add_flags(std::vector<std::string>& flags, const std::vector<std::string>& more) {
  flags.insert(flags.end(), more.begin(), more.end());
}

// In the build tree if we run from one, so that removing build/ removes everything.
fs::path kept_objects_folder() {
  if (fs::exists(tools_prefix() / "CMakeCache.txt")) return tools_prefix() / "stage-files";
  return user_cache_folder() / "cuda-lab/stage-files";
}

// An object is named after its preprocessed source, so an edit to any header makes a new one.
// Where that source lies matters only to a debugger.
ProcessResult replace_with_object(fs::path& source, std::vector<std::string> argv, bool debug) {
  const std::string compiler =
      run_process(Command({argv.front(), "--version"})).out + join(argv, " ");
  argv.push_back(source);
  Command preprocess(argv);
  preprocess.argv.emplace_back("-E");
  if (!debug) preprocess.argv.emplace_back("-P");
  ProcessResult result = run_process(preprocess);
  const std::size_t key = std::hash<std::string>{}(compiler + result.out);
  result.out = result.err;
  if (!result.ok()) return result;

  const fs::path object =
      kept_objects_folder() / fmt::format("{}-{:016x}.o", source.stem().string(), key);
  if (!fs::exists(object)) {
    const TempFolder scratch;
    const fs::path draft = scratch.path() / "draft.o";
    add_flags(argv, {"-c", "-o", draft});
    result = run_process(Command(argv, Streams::merge));
    if (!result.ok()) return result;
    write_file(object, read_file(draft));
  }
  source = object;
  return result;
}

}  // namespace

bool is_in_files_folder(const fs::path& source) {
  return source.parent_path().filename() == stage_files_folder;
}

StageLibraries find_stage_libraries(Backend backend) {
  StageLibraries found;
  for (const PackagedLibrary& library : packaged_libraries()) {
    if (compiler_finds(backend, library.header)) {
      if (!library.name.empty()) found.link_flags.push_back("-l" + library.name);
    } else if (const auto prefix = prefix_with(library.header)) {
      add_flags(found.include_flags, {"-idirafter", *prefix / "include"});
      if (!library.name.empty()) add_flags(found.link_flags, flags_to_link(*prefix, library.name));
    } else {
      found.missing_packages.push_back(library.package);
    }
  }
  return found;
}

ProcessResult compile_stage_files(BuildRequest& request, const StageLibraries& libraries) {
  std::vector<std::string> argv{plain_compiler(request.backend), "-std=c++17", "-fPIC",
                                request.debug ? "-g" : "-O2"};
  add_flags(argv, libraries.include_flags);
  add_flags(request.flags, libraries.link_flags);

  ProcessResult all;
  all.exit_code = 0;
  std::vector<ProcessResult> results(request.sources.size(), all);
  parallel_for(results.size(), [&](std::size_t i) {
    fs::path& source = request.sources[i];
    if (is_in_files_folder(source)) results[i] = replace_with_object(source, argv, request.debug);
  });
  for (const ProcessResult& result : results) {
    if (!result.ok()) return result;
    all.out += result.out;
  }
  return all;
}

}  // namespace lab
