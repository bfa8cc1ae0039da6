#include "driver.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <list>

#include "front_end.hpp"
#include "memory_file.hpp"
#include "module_image.hpp"
#include "process.hpp"

namespace cudasim::compiler {
namespace {

ExitStatus compile(const Toolchain& toolchain, const CommandLine& line, const std::string& path,
                   const std::string& object) {
  const std::optional<Bitcode> bitcode = read_source(toolchain, line, path);
  if (!bitcode) return exit_program_wrong;
  write_object(*bitcode, line.code, object);
  return exit_success;
}

// The system's linker takes as long as a small file's compilation, and gold a quarter of that.
// Where gold fails, or is not installed, it is the system's that has the last word.
Outcome link(const Toolchain& toolchain, const Arguments& inputs) {
  Outcome linked = run(toolchain.link_command(Arguments{"-fuse-ld=gold"} + inputs));
  if (!linked.succeeded) linked = run(toolchain.link_command(inputs));
  if (!linked.succeeded && toolchain.build_missing_libraries())
    linked = run(toolchain.link_command(inputs));
  return linked;
}

ExitStatus compile_only(const Toolchain& toolchain, const CommandLine& line) {
  const std::string& path = line.sources.front();
  const std::string object =
      line.output.empty() ? std::filesystem::path(path).stem().string() + ".o" : line.output;
  return compile(toolchain, line, path, object);
}

ExitStatus compile_and_link(const Toolchain& toolchain, const CommandLine& line) {
  std::list<MemoryFile> objects;
  Arguments inputs = line.link_arguments;
  for (const std::string& path : line.sources) {
    const std::string object = objects.emplace_back().path();
    const ExitStatus status = compile(toolchain, line, path, object);
    if (status != exit_success) return status;
    *std::find(inputs.begin(), inputs.end(), path) = object;
  }
  if (!line.output.empty()) inputs = inputs + Arguments{"-o", line.output};
  const Outcome linked = link(toolchain, inputs);
  std::cerr << linked.messages;
  return linked.succeeded ? exit_success : exit_program_wrong;
}

ExitStatus compile_module(const Toolchain& toolchain, const CommandLine& line) {
  const std::filesystem::path path = line.sources.front();
  const std::string output =
      line.output.empty() ? path.stem().string() + line.module_extension : line.output;
  const std::optional<Bitcode> bitcode = read_source(toolchain, line, path);
  if (!bitcode) return exit_program_wrong;
  const MemoryFile object;
  const std::vector<std::string> queried_symbols = write_object(*bitcode, line.code, object.path());
  // Its names are its own, even where the program that loads it has the same.
  const Outcome linked =
      link(toolchain, {"-shared", "-Wl,-Bsymbolic,--no-undefined", object.path(), "-o", output});
  std::cerr << linked.messages;
  if (!linked.succeeded) return exit_program_wrong;
  turn_into_image(output, queried_symbols);
  return exit_success;
}

}  // namespace

ExitStatus build(const Toolchain& toolchain, const CommandLine& line) {
  if (line.code.is_module) return compile_module(toolchain, line);
  return line.links ? compile_and_link(toolchain, line) : compile_only(toolchain, line);
}

}  // namespace cudasim::compiler
