#include "profile/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

std::string extent_text(const std::array<std::uint64_t, 3>& extent) {
  const auto [x, y, z] = extent;
  if (z != 1) return fmt::format("({}, {}, {})", x, y, z);
  return y != 1 ? fmt::format("({}, {})", x, y) : std::to_string(x);
}

}  // namespace

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units = {"KiB", "MiB", "GiB"};
  if (bytes < 1024) return count_of(bytes, "byte");
  double size = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; size >= 1024 && unit + 1 < units.size(); ++unit) size /= 1024;
  return fmt::format("{:.{}g} {}", size, size < 999.5 ? 3 : 6, units[unit]);
}

std::string share_text(std::uint64_t bytes_used, std::uint64_t sectors) {
  return fmt::format("{}%", 100 * bytes_used / (sectors * sector_bytes));
}

double active_lanes(const Counters& counters) {
  if (counters.instructions == 0) return 0;
  return std::min<double>(
      static_cast<double>(counters.lane_instructions) / static_cast<double>(counters.instructions),
      warp_lanes);
}

std::string amount_text(double amount) {
  return amount < 9.95 ? fmt::format("{:.2g}", amount) : fmt::format("{:.0f}", amount);
}

std::string time_text(double microseconds) {
  return microseconds < 999.5 ? amount_text(microseconds) + " µs"
                              : amount_text(microseconds / 1000) + " ms";
}

std::string access_text(const LineAccess& access) {
  return access.is_shared() ? "shared " + access.kind : access.kind;
}

std::string launch_text(const KernelLaunch& launch) {
  return fmt::format("{}<<<{}, {}>>>", launch.name, extent_text(launch.grid),
                     extent_text(launch.block));
}

std::string place_text(const std::string& file, int line) {
  return fmt::format("{}:{}", plain_text(display_path(file)), line);
}

}  // namespace lab
