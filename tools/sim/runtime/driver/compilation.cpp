#include "driver/compilation.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <sstream>

#include "api/call.hpp"
#include "cudasim/module_abi.h"
#include "driver/scratch_folder.hpp"
#include "report/source_text.hpp"

namespace cudasim {
namespace {

namespace fs = std::filesystem;

constexpr const char* source_file = "source.cu";
constexpr const char* header_folder = "headers/";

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

// Writes the source and its headers, and returns the compiler's arguments for them.
std::vector<std::string> lay_out(const KernelSource& source, const ScratchFolder& folder) {
  // Not by -D, which would need a precompiled header of its own.
  const std::string prelude = folder.write("prelude.h", "#define __CUDACC_RTC__ 1\n");
  const std::string file = folder.write(source_file, with_name_queries(source));
  // Findings use the program's names for the files, which are gone by then.
  const auto renaming = [](const std::string& path, const std::string& name,
                           const std::string& text) {
    return fmt::format("-ffile-prefix-map={}={}", path, remember_source(name, text));
  };
  std::vector<std::string> arguments{
      file, "-include" + prelude, "-I" + folder / header_folder,
      "-iquote" + (fs::path(source.name).parent_path() / ".").string(),
      renaming(file, source.name, source.text)};
  for (const auto& [name, text] : source.headers)
    arguments.push_back(renaming(folder.write(header_folder + name, text), name, text));
  return arguments;
}

Compilation run_compiler(const KernelSource& source, const std::vector<std::string>& options) {
  const ScratchFolder folder;
  std::vector<std::string> command{simulators_compiler(), host_compiler(), "-cubin",
                                   "-o" + folder / "image",
                                   fmt::format("--device={}", settings.card->name)};
  if (settings.checks && !settings.fast) command.emplace_back("--checked-only");
  if (settings.counters) command.emplace_back("--count-work");
  for (const auto& more : {lay_out(source, folder), options})
    command.insert(command.end(), more.begin(), more.end());
  if (!run_to_end(command, folder / "log"))
    give_up(fmt::format("NVRTC needs {}, and cannot run it", command.front()).c_str());

  Compilation made{folder.read("log"), folder.read("image"), {}};
  replace_all(made.log, folder / source_file, source.name);
  replace_all(made.log, folder / header_folder, "");
  return made;
}

void pass_on_refusal(const std::string& log) {
  if (log.rfind("cudasim-compile: ", 0) == 0) give_up(log.substr(0, log.find('\n')).c_str());
  const std::size_t end = log.find(std::string(refusal_ending) + "\n");
  if (end == std::string::npos) return;
  constexpr std::string_view mark = ": error: ";
  const std::size_t what = log.rfind(mark, end) + mark.size();
  const std::size_t line_start = log.rfind('\n', end) + 1;
  refuse_feature(fmt::format("at {}, {}", log.substr(line_start, what - mark.size() - line_start),
                             log.substr(what, end - what)));
}

// They follow the image's mark and its shared object.
std::vector<std::string> queried_symbols_in(const std::string& image) {
  std::vector<std::string> symbols;
  std::istringstream lines(image);
  std::string line;
  std::getline(std::getline(lines, line), line);
  while (std::getline(lines, line)) symbols.push_back(line);
  return symbols;
}

}  // namespace

Compilation compile_module(const KernelSource& source, const std::vector<std::string>& options) {
  for (const auto& [name, text] : source.headers) {
    if (fs::path(name).is_absolute() || name.find("../") != std::string::npos)
      refuse_feature("a header for NVRTC whose name starts with / or holds ../");
  }
  Compilation made = run_compiler(source, options);
  if (made.image.empty()) pass_on_refusal(made.log);
  made.lowered_names = queried_symbols_in(made.image);
  return made;
}

}  // namespace cudasim
