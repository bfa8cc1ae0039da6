#include "driver/compilation.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "api/call.hpp"
#include "cudasim/module_abi.h"

namespace cudasim {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
 public:
  ScratchFolder() {
    std::error_code absent;
    std::string pattern = fs::absolute(fs::temp_directory_path(absent) / "cudasim-XXXXXX", absent);
    if (mkdtemp(pattern.data()) == nullptr)
      give_up("NVRTC needs a temporary folder, and cannot make one");
    path_ = pattern;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

  // A failure shows in the compiler's messages.
  std::string write(const std::string& name, const std::string& text) const {
    std::error_code ignored;
    fs::create_directories(fs::path(*this / name).parent_path(), ignored);
    std::ofstream(*this / name, std::ios::binary) << text;
    return *this / name;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(*this / name, std::ios::binary).rdbuf();
    return text.str();
  }

 private:
  std::string path_;
};

// It lies in bin/, beside the lib/ that holds this library.
std::string simulators_compiler() {
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&simulators_compiler), &library);
  return fs::path(library.dli_fname).parent_path() / "../bin/cudasim-compile";
}

// An installed simulator may have been built on another machine.
const char* host_compiler() {
  return access(CUDASIM_HOST_COMPILER, X_OK) == 0 ? CUDASIM_HOST_COMPILER : "c++";
}

// Returns false if it cannot be started. Its status is not asked for, as a program that ignores
// SIGCHLD would lose it.
bool run_to_end(std::vector<std::string> command, const std::string& log) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  while (error == 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return error == 0;
}

// Naming a template's instance also makes it. Device code may not name a kernel, but a constant
// may.
std::string with_name_queries(const KernelSource& source) {
  std::string text = source.text + "\n";
  for (std::size_t i = 0; i < source.name_expressions.size(); ++i) {
    text += fmt::format(
        "constexpr auto cudasim_expression_{0} = {2};\n"
        "__attribute__((device)) const void* {1}{0} = (const void*)cudasim_expression_{0};\n",
        i, name_query_prefix, source.name_expressions[i]);
  }
  return text;
}

void replace_all(std::string& text, const std::string& old, const std::string& replacement) {
  for (auto at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size()))
    text.replace(at, old.size(), replacement);
}

Compilation run_compiler(const KernelSource& source, const std::vector<std::string>& options) {
  const ScratchFolder folder;
  const std::string file = folder.write("source.cu", with_name_queries(source));
  const std::string headers = folder / "headers/";
  for (const auto& [name, text] : source.headers) folder.write("headers/" + name, text);
  // Not by -D, which would need a precompiled header of its own.
  const std::string prelude = folder.write("prelude.h", "#define __CUDACC_RTC__ 1\n");
  std::vector<std::string> command{simulators_compiler(),
                                   host_compiler(),
                                   "-cubin",
                                   file,
                                   "-o",
                                   folder / "image",
                                   fmt::format("--device={}", settings.card->name),
                                   "-include",
                                   prelude,
                                   "-I",
                                   headers,
                                   "-iquote",
                                   fs::path(source.name).parent_path() / ".",
                                   "-ffile-prefix-map=" + file + "=" + source.name,
                                   "-ffile-prefix-map=" + headers + "="};
  if (settings.checks && !settings.fast) command.emplace_back("--checked-only");
  if (settings.counters) command.emplace_back("--count-work");
  command.insert(command.end(), options.begin(), options.end());
  if (!run_to_end(command, folder / "log"))
    return {"cudasim-compile: error: cannot run " + command.front(), {}, {}};

  Compilation made{folder.read("log"), folder.read("image"), {}};
  replace_all(made.log, file, source.name);
  replace_all(made.log, headers, "");
  return made;
}

// The compiler's refusal is "FILE:LINE: error: WHAT is not simulated; use --gpu".
void pass_on_refusal(const std::string& log) {
  if (log.rfind("cudasim-compile: ", 0) == 0) give_up(log.substr(0, log.find('\n')).c_str());
  const std::size_t end = log.find(" is not simulated; use --gpu\n");
  if (end == std::string::npos) return;
  constexpr std::string_view mark = ": error: ";
  const std::size_t what = log.rfind(mark, end) + mark.size();
  const std::size_t line_start = log.rfind('\n', end) + 1;
  refuse_feature(fmt::format("at {}, {}", log.substr(line_start, what - mark.size() - line_start),
                             log.substr(what, end - what)));
}

}  // namespace

Compilation compile_module(const KernelSource& source, const std::vector<std::string>& options) {
  for (const auto& [name, text] : source.headers) {
    if (fs::path(name).is_absolute() || name.find("../") != std::string::npos)
      refuse_feature("a header for NVRTC whose name starts with / or holds ../");
  }
  Compilation made = run_compiler(source, options);
  if (made.image.empty()) pass_on_refusal(made.log);
  std::istringstream lines(made.image);
  for (std::string line; std::getline(lines, line);) made.lowered_names.push_back(line);
  // The mark and the shared object come first.
  if (!made.image.empty())
    made.lowered_names.erase(made.lowered_names.begin(), made.lowered_names.begin() + 2);
  return made;
}

}  // namespace cudasim
