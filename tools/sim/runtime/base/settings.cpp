#include "base/settings.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace cudasim {
namespace {

std::size_t number_from(const char* variable, std::size_t otherwise, std::size_t most) {
  const char* text = std::getenv(variable);
  if (text == nullptr || *text == '\0') return otherwise;
  const char* end = text + std::strlen(text);
  std::size_t value = 0;
  const auto [stop, error] = std::from_chars(text, end, value);
  if (error != std::errc{} || stop != end || value > most) {
    give_up(fmt::format("{} is \"{}\"; it must be a number from 0 to {}", variable, text, most)
                .c_str());
  }
  return value;
}

}  // namespace

void read_settings() {
  settings.checks = number_from("CUDASIM_CHECKS", 1, 1) != 0;
  settings.counters = number_from("CUDASIM_COUNTERS", 0, 1) != 0;
  settings.device_bytes = number_from("CUDASIM_DEVICE_MIB", settings.device_bytes >> 20, 1 << 20)
                          << 20;
  const char* path = std::getenv("CUDASIM_REPORT");
  if (path != nullptr && *path != '\0') settings.report_path = path;
}

void give_up(const char* reason) {
  std::fprintf(stderr, "simulator: %s\n", reason);
  std::fflush(nullptr);
  std::_Exit(2);
}

}  // namespace cudasim
