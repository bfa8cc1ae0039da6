#include "driver.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <list>
#include <set>
#include <sstream>

#include "host_bodies.hpp"
#include "memory_file.hpp"
#include "process.hpp"
#include "rewriter.hpp"
#include "unsupported.hpp"

namespace cudasim::compiler {
namespace {

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// Compilers answer UTF-16 with an error for every other byte.
void refuse_utf16(const std::string& path) {
  if (is_one_of(read_file(path).substr(0, 2), {"\xFF\xFE", "\xFE\xFF"})) {
    throw Refusal(path + ":1", "this file is saved as UTF-16; save it as UTF-8");
  }
}

// Preprocessing leaves no trace of an #ifdef, so this looks in the files themselves.
bool mentions_cuda_arch(const Source& source) {
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < source.size(); ++i) {
    const Position& position = source[i].position;
    if (!position.in_library && seen.insert(position.file).second &&
        contains(read_file(position.path()), "__CUDA_ARCH__")) {
      return true;
    }
  }
  return false;
}

// Compiles one source file to one object file.
class Compilation {
 public:
  Compilation(const Toolchain& toolchain, const CommandLine& line, std::string path,
              std::string object)
      : toolchain_(toolchain), line_(line), path_(std::move(path)), object_(std::move(object)) {}

  Outcome compile() const {
    refuse_utf16(path_);
    Outcome outcome = is_cuda_source(path_) ? compile_cuda() : compile_cpp();
    if (!outcome.succeeded) refuse_unsupported_names(outcome.messages);
    return outcome;
  }

 private:
  Arguments source_command() const {
    return toolchain_.compile_command(line_) + toolchain_.simulator_headers() +
           line_.preprocessor_options + Arguments{"-x", "c++", path_};
  }

  Outcome preprocess(const Arguments& options) const {
    return run(source_command() + Arguments{"-E", "-dI"} + options);
  }

  Outcome compile_cpp() const {
    Outcome outcome =
        run(source_command() + line_.dependency_options + Arguments{"-c", "-o", object_});
    if (!outcome.succeeded) refuse_unsupported_headers(Source(preprocess({}).output));
    return outcome;
  }

  Outcome compile_cuda() const {
    const Arguments cuda = toolchain_.cuda_preprocessor_options();
    Outcome device = preprocess(cuda + Toolchain::device_pass_options() + line_.dependency_options);
    const Source source(device.output);
    refuse_unsupported_headers(source);
    if (!device.succeeded) return device;
    std::cerr << device.messages;
    if (!mentions_cuda_arch(source)) return compile_preprocessed(source);

    Outcome host = preprocess(cuda);
    if (!host.succeeded) return host;
    return compile_preprocessed(Source(merge_host_bodies(source, Source(host.output))));
  }

  Outcome compile_preprocessed(const Source& source) const {
    const Arguments command = toolchain_.compile_command(line_) +
                              toolchain_.preprocessed_input_options() + Arguments{"-"};
    Outcome outcome = run(command + Arguments{"-c", "-o", object_}, rewrite(source, Purpose::run));
    if (outcome.succeeded) return outcome;
    Outcome plain = run(command + Arguments{"-fsyntax-only"}, rewrite(source, Purpose::diagnose));
    return plain.succeeded ? outcome : plain;
  }

  const Toolchain& toolchain_;
  const CommandLine& line_;
  std::string path_;
  std::string object_;
};

ExitStatus report(const Outcome& outcome) {
  std::cerr << outcome.messages;
  return outcome.succeeded ? exit_success : exit_program_wrong;
}

ExitStatus compile_only(const Toolchain& toolchain, const CommandLine& line) {
  const std::string& path = line.sources.front();
  const std::string object =
      line.output.empty() ? std::filesystem::path(path).stem().string() + ".o" : line.output;
  return report(Compilation(toolchain, line, path, object).compile());
}

ExitStatus compile_and_link(const Toolchain& toolchain, const CommandLine& line) {
  std::list<MemoryFile> objects;
  Arguments inputs = line.link_arguments;
  for (const std::string& path : line.sources) {
    const std::string object = objects.emplace_back().path();
    const ExitStatus status = report(Compilation(toolchain, line, path, object).compile());
    if (status != exit_success) return status;
    *std::find(inputs.begin(), inputs.end(), path) = object;
  }
  if (!line.output.empty()) inputs = inputs + Arguments{"-o", line.output};
  return report(run(toolchain.link_command(inputs)));
}

}  // namespace

ExitStatus build(const Toolchain& toolchain, const CommandLine& line) {
  return line.links ? compile_and_link(toolchain, line) : compile_only(toolchain, line);
}

}  // namespace cudasim::compiler
