#include "command_line.hpp"

#include <filesystem>
#include <stdexcept>

#include "text.hpp"

namespace cudasim::compiler {
namespace {

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return starts_with(text, prefix); });
}

bool takes_next_argument(std::string_view option) {
  return is_one_of(
      option, {"-o", "-x", "-I", "-D", "-U", "-isystem", "-iquote", "-idirafter", "-include", "-MF",
               "-MT", "-MQ", "-L", "-l", "-Xlinker", "-Xclang", "-mllvm", "--param"});
}

bool is_source(const std::string& path) {
  return is_one_of(std::filesystem::path(path).extension().string(),
                   {".cu", ".cpp", ".cc", ".cxx", ".c"});
}

void add_option(const Arguments& option, CommandLine& line) {
  const std::string& name = option.front();
  const auto add_to = [&](Arguments& list) { list = list + option; };
  if (name == "-c") {
    line.links = false;
  } else if (starts_with(name, "-o")) {
    line.output = option.size() > 1 ? option.back() : name.substr(2);
  } else if (starts_with_any(name, {"-x", "-fsanitize=", "-flto"})) {
    // Dropped: the language is C++, and the simulator's instrumentation tolerates no other.
  } else if (starts_with(name, "-M")) {
    add_to(line.dependency_options);
  } else if (starts_with_any(name, {"-I", "-D", "-U", "-i"})) {
    add_to(line.preprocessor_options);
  } else if (starts_with_any(name, {"-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld", "-rdynamic"})) {
    add_to(line.link_arguments);
  } else {
    add_to(line.compile_options);
    // Given these, Clang would link its own sanitizer runtime or warn that they are unused.
    if (!starts_with_any(name, {"-fsanitize", "-mllvm", "-Xclang"})) add_to(line.link_arguments);
  }
}

}  // namespace

bool is_cuda_source(const std::string& path) { return ends_with(path, ".cu"); }

CommandLine parse_command_line(const Arguments& arguments) {
  CommandLine line;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    if (!starts_with(argument, "-")) {
      if (is_source(argument)) line.sources.push_back(argument);
      line.link_arguments.push_back(argument);
    } else if (!takes_next_argument(argument)) {
      add_option({argument}, line);
    } else if (++i < arguments.size()) {
      add_option({argument, arguments[i]}, line);
    } else {
      throw std::invalid_argument(argument + " needs a value");
    }
  }
  if (!line.links && line.sources.size() != 1) {
    throw std::invalid_argument("-c needs exactly one .cu or .cpp file");
  }
  return line;
}

}  // namespace cudasim::compiler
