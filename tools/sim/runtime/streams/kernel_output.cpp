#include "streams/kernel_output.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <map>

#include "base/findings.hpp"
#include "base/immortal.hpp"

namespace cudasim {
namespace {

struct HeldOutput {
  std::map<OperationId, std::string> by_kernel;
};

void print_and_clear(std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  text.clear();
}

}  // namespace

void hold_kernel_output(OperationId kernel, std::string_view text) {
  const std::string& held = immortal<HeldOutput>().by_kernel[kernel].append(text);
  // A kernel that prints without end must not fill the memory.
  constexpr std::size_t most_held = std::size_t{8} << 20;
  if (held.size() > most_held) release_all_kernel_output();
}

void release_kernel_output() {
  auto& held = immortal<HeldOutput>().by_kernel;
  for (auto entry = held.begin(); entry != held.end();) {
    const bool has_ended = host_clock().covers(entry->first);
    if (has_ended) print_and_clear(entry->second);
    entry = has_ended ? held.erase(entry) : std::next(entry);
  }
}

void release_all_kernel_output() {
  for (auto& [kernel, text] : immortal<HeldOutput>().by_kernel) print_and_clear(text);
}

void report_lost_kernel_output() {
  for (const auto& entry : immortal<HeldOutput>().by_kernel) {
    const Operation& kernel = operation(entry.first);
    report(FindingKind::lost_output, kernel.site, [&] {
      return Explanation{
          fmt::format("what kernel {} printed is lost: the program ends without waiting for it",
                      kernel.name),
          {"a launch returns at once, and a kernel's printf appears only at a synchronisation"},
          "Call cudaDeviceSynchronize() after the launch."};
    });
  }
}

}  // namespace cudasim
