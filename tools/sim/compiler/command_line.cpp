#include "command_line.hpp"

#include <cctype>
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

const Card& card_named(std::string name) {
  std::transform(name.begin(), name.end(), name.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  std::string known;
  for (const Card& card : cards) {
    if (name == card.name) return card;
    known += std::string(known.empty() ? "" : ", ") + card.name;
  }
  throw std::invalid_argument("there is no device '" + name + "'; the choices are " + known);
}

// Returns false for an option that is not about the code.
bool read_code_option(const std::string& name, CodeOptions& code) {
  if (name == "-fsanitize-coverage=trace-pc") {
    code.counts = true;
  } else if (name == "--count-work") {
    code.counts = code.counts_work = true;
  } else if (name == "--join-accesses") {
    code.counts = code.counts_work = code.joins_accesses = true;
  } else if (name == "--checked-only") {
    code.has_unchecked_code = false;
  } else if (name == "--own-kernels") {
    code.needs_own_kernels = true;
  } else if (starts_with(name, "--device=")) {
    code.card = &card_named(name.substr(name.find('=') + 1));
  } else if (name == "--expt-relaxed-constexpr") {
    code.allows_constexpr_calls = true;
  } else {
    // The simulator has its own instrumentation, optimisation and debug information.
    return starts_with_any(name, {"-x", "-fsanitize", "-flto", "-O", "-g", "-G",
                                  "--extended-lambda", "--expt-extended-lambda"});
  }
  return true;
}

// As in CMake's Debug configuration: debug information, and no optimisation.
bool asks_for_debugging(const Arguments& arguments) {
  const auto last_of = [&](std::initializer_list<std::string_view> prefixes) {
    const auto found = std::find_if(
        arguments.rbegin(), arguments.rend(),
        [&](const std::string& argument) { return starts_with_any(argument, prefixes); });
    return found != arguments.rend() ? *found : "";
  };
  return !is_one_of(last_of({"-g", "-G"}), {"", "-g0"}) &&
         is_one_of(last_of({"-O"}), {"", "-O0", "-Og"});
}

void add_option(const Arguments& option, CommandLine& line) {
  const std::string& name = option.front();
  const auto add_to = [&](Arguments& list) { list = list + option; };
  if (read_code_option(name, line.code)) return;
  if (is_one_of(name, {"-lcudart", "-lcublas", "-lcurand", "-lnvToolsExt", "-lcuda", "-lnvrtc"}))
    return;  // the runtime is all these
  if (name == "-c") {
    line.links = false;
  } else if (is_one_of(name, {"-cubin", "-fatbin", "-ptx", "--cubin", "--fatbin", "--ptx"})) {
    line.code.is_module = true;
    line.module_extension = "." + name.substr(name.find_first_not_of('-'));
  } else if (starts_with(name, "-o")) {
    line.output = option.size() > 1 ? option.back() : name.substr(2);
  } else if (starts_with(name, "-M")) {
    add_to(line.dependency_options);
  } else if (starts_with_any(name, {"-I", "-D", "-U", "-i", "-ffile-prefix-map="})) {
    add_to(line.preprocessor_options);
  } else if (starts_with_any(name, {"-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld", "-rdynamic"})) {
    add_to(line.link_arguments);
  } else {
    add_to(line.compile_options);
    if (!starts_with_any(name, {"-mllvm", "-Xclang"})) add_to(line.link_arguments);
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
  line.code.is_for_debugger = asks_for_debugging(arguments);
  if (line.code.is_for_debugger) line.code.has_unchecked_code = false;
  if (!line.links && line.sources.size() != 1) {
    throw std::invalid_argument("-c needs exactly one .cu or .cpp file");
  }
  if (line.code.is_module && (line.sources.size() != 1 || !is_cuda_source(line.sources.front())))
    throw std::invalid_argument("a module needs exactly one .cu file");
  return line;
}

}  // namespace cudasim::compiler
