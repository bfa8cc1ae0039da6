#include "build/isolate.hpp"

#include <fmt/format.h>

#include <sstream>
#include <vector>

#include "build/toolchain.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

// The compiler knows where its own are, which under conda have longer names.
std::string output_of_binutil(std::vector<std::string> argv) {
  const std::string name = argv.front();
  argv.front() =
      trim(run_process(Command({require_host_compiler(), "-print-prog-name=" + name})).out);
  const ProcessResult result = run_process(Command(argv));
  if (!result.ok())
    throw Error(fmt::format("{} {}: {}", name, describe_ending(result), trim(result.err)));
  return result.out;
}

}  // namespace

// To make the symbols local would not do: the linker merges inline functions by their groups'
// names.
void hide_all_but(const std::string& function, const fs::path& object) {
  constexpr std::string_view local_kinds = "bdrt";
  const std::string mangled = fmt::format("_Z{}{}", function.size(), function);
  std::string renames;
  for (const std::string& line :
       split_lines(output_of_binutil({"nm", "--defined-only", "--portability", object}))) {
    std::string symbol;
    std::string kind;
    std::istringstream(line) >> symbol >> kind;
    if (contains(local_kinds, kind) || starts_with(symbol, mangled)) continue;
    if (starts_with(symbol, "cudasim_")) continue;  // all files share gdb's view of threadIdx
    renames += fmt::format("{0} {0}.in_{1}\n", symbol, function);
  }
  if (renames.empty()) return;
  const fs::path list = fs::path(object).replace_extension(".renames");
  write_file(list, renames);
  output_of_binutil({"objcopy", "--redefine-syms=" + list.string(), object});
}

}  // namespace lab
