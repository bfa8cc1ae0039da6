#include "check/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "build/compile.hpp"
#include "build/locations.hpp"
#include "build/report.hpp"
#include "course/exercise_files.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// In the build tree if we run from one, so that removing build/ removes everything.
fs::path cache_folder() {
  if (fs::exists(tools_prefix() / "CMakeCache.txt")) return tools_prefix() / "checks";
  return user_cache_folder() / "cuda-lab/checks";
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

BuildRequest object_request(Backend backend, const fs::path& source, const fs::path& object) {
  BuildRequest request{backend, {source}, object, check_flags(backend)};
  request.flags.emplace_back("-c");
  return request;
}

std::string date_of(const fs::path& file) {
  std::error_code absent;
  return fmt::format(" {}", fs::last_write_time(file, absent).time_since_epoch().count());
}

// Changes whenever anything does that an object depends on, other than its own source.
std::string toolchain_stamp(Backend backend) {
  const std::vector<std::string> argv = build_command(object_request(backend, "x.cu", "x.o")).argv;
  std::string stamp = join(argv, " ");
  for (const std::string& word : argv) {
    if (const auto program = find_program(word)) stamp += date_of(*program);
  }
  for (const fs::path& folder :
       {harness_folder(), common_folder(), bundled_course() / "tools/sim/include"}) {
    for (const fs::path& file : files_under(folder)) stamp += read_file(file);
  }
  return stamp;
}

void compile_once(Backend backend, const fs::path& source, const fs::path& object) {
  const FileLock lock(fs::path(object).replace_extension(".lock"));
  if (fs::exists(object)) return;
  const fs::path draft = fs::path(object).replace_extension(".draft.o");
  const ProcessResult result = build_program(object_request(backend, source, draft));
  if (!result.ok()) {
    throw Error(fmt::format("{} does not compile:\n{}", display_path(source), result.out));
  }
  fs::rename(draft, object);
}

}  // namespace

fs::path harness_folder() { return bundled_course() / "tools/harness"; }

std::vector<std::string> check_flags(Backend backend) {
  std::vector<std::string> flags = {"-I" + harness_folder().string(),
                                    "-I" + common_folder().string()};
  if (backend == Backend::sim) flags.emplace_back(counting_flag);
  return flags;
}

std::string checker_version() {
  std::string stamp = toolchain_stamp(Backend::sim);
  for (const char* file : {"bin/cuda-lab", "lib/libcudasim.so", "lib/libcudasim-libraries.so",
                           "lib/libcudalab-harness.so"})
    stamp += date_of(tools_prefix() / file);
  return std::to_string(std::hash<std::string>{}(stamp));
}

std::vector<fs::path> shared_objects(const Exercise& exercise, Backend backend) {
  std::vector<fs::path> sources;
  if (!exercise.check_includes_answer) sources.push_back(exercise.check());
  if (backend == Backend::gpu) {
    for (const fs::path& file : files_under(harness_folder())) {
      if (file.extension() == ".cpp") sources.push_back(file);
    }
  }

  const std::string stamp = toolchain_stamp(backend);
  std::string check_stamp = stamp;
  for (const fs::path& file : extra_files(exercise)) {
    check_stamp += file.string() + read_file(exercise.folder / file);
  }
  std::vector<fs::path> objects;
  for (const fs::path& source : sources) {
    const std::string& others = source == exercise.check() ? check_stamp : stamp;
    const std::size_t key = std::hash<std::string>{}(others + source.string() + read_file(source));
    objects.push_back(cache_folder() / fmt::format("{}-{:016x}.o", source.stem().string(), key));
  }
  parallel_for(sources.size(), [&](std::size_t i) {
    if (!fs::exists(objects[i])) compile_once(backend, sources[i], objects[i]);
  });
  if (backend == Backend::sim) objects.push_back(tools_prefix() / "lib/libcudalab-harness.so");
  return objects;
}

}  // namespace lab
