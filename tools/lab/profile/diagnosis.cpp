#include "profile/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "profile/wording.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

std::uint64_t spare_atomics(const KernelLaunch& launch, const LineCounters& line) {
  const std::uint64_t warps =
      launch.blocks() * ((launch.threads_per_block() + warp_lanes - 1) / warp_lanes);
  return line.counters.global_atomics - std::min(line.counters.global_atomics, warps);
}

std::uint64_t waste_of(const KernelLaunch& launch, const LineCounters& line) {
  std::uint64_t waste = spare_atomics(launch, line);
  for (const LineAccess& access : line.accesses) waste += access.cost.waste;
  return waste;
}

// The distance in bytes that more than half of the lanes keep from the lane before them.
std::optional<std::uint64_t> usual_stride(const WarpRequest& request) {
  std::multiset<std::uint64_t> strides;
  std::optional<std::uint64_t> previous;
  for (const auto& offset : request.offsets) {
    if (!offset) continue;
    if (previous) strides.insert(std::max(*offset, *previous) - std::min(*offset, *previous));
    previous = offset;
  }
  for (const std::uint64_t stride : strides) {
    if (2 * strides.count(stride) > strides.size()) return stride;
  }
  return std::nullopt;
}

Diagnosis explain_sectors(const LineCounters& line, const LineAccess& access) {
  const AccessCost& cost = access.worst.cost;
  const auto because = [&](const std::string& reason, const std::string& cure) {
    return Diagnosis{
        &line, &access,
        fmt::format("A warp's {} moves {} where {} would do: {}.", access.kind,
                    count_of(cost.sectors, "sector"), cost.sectors - cost.waste, reason),
        cure};
  };
  if (!access.matrix.empty()) {
    return because(
        "WMMA moves a short piece of each of several rows",
        access.kind == "load"
            ? "Let the block copy whole rows into a tile in shared memory, and load the fragments "
              "from there."
            : "Store the fragment to shared memory, and let the block copy whole rows from there.");
  }
  if (access.bytes > access.width) {
    return because(
        fmt::format("each {}-byte element moves in pieces of {}", access.bytes,
                    count_of(access.width, "byte")),
        "Keep each member in an array of its own, or align the struct to 8 or 16 bytes.");
  }
  const auto stride = usual_stride(access.worst);
  if (stride && *stride <= access.width && cost.waste > 1) {
    return because("its lanes touch several short runs, each of which fills part of a sector",
                   "Let a warp work along one row: make blockDim.x a multiple of 32.");
  }
  if (stride && *stride <= access.width) {
    return because("its elements do not begin where a 32-byte sector begins",
                   "Start each warp's elements, and each row, at a multiple of 32 bytes.");
  }
  return because(stride ? fmt::format("neighbouring lanes are {} bytes apart", *stride)
                        : "its lanes are scattered",
                 "Let neighbouring values of threadIdx.x touch neighbouring elements.");
}

// The turns that a request would need, if each of its offsets were moved.
template <typename Move>
std::size_t turns_after(const WarpRequest& request, const Move& move) {
  std::size_t turns = 0;
  for (std::size_t first = 0; first < warp_lanes; first += request.lanes_together) {
    std::array<std::set<std::uint64_t>, bank_count> words;
    std::size_t most = 0;
    for (std::size_t lane = first; lane < first + request.lanes_together; ++lane) {
      if (!request.offsets.at(lane)) continue;
      const std::uint64_t word = move(*request.offsets.at(lane)) / bank_bytes;
      words.at(word % bank_count).insert(word);
      most = std::max(most, words.at(word % bank_count).size());
    }
    turns += most;
  }
  return turns;
}

std::string cure_for_conflicts(const LineAccess& access) {
  const std::uint64_t gap = std::max(access.width, bank_bytes);
  const auto helps_every = [&](std::uint64_t bytes) {
    return bytes != 0 &&
           2 * turns_after(access.worst, [&](std::uint64_t at) { return at + at / bytes * gap; }) <=
               turns_after(access.worst, [](std::uint64_t at) { return at; });
  };
  const std::string usual = "Let neighbouring lanes touch neighbouring elements";
  if (helps_every(access.row_bytes))
    return fmt::format("{}, or pad each row by {}.", usual, count_of(gap, "byte"));
  if (access.row_bytes == 0 && access.width == bank_bytes && helps_every(bank_count * bank_bytes))
    return usual + ", or keep element i at i + i / 32.";
  return usual + ".";
}

// The instruction decides which lane takes what, so only the tile's layout can change.
Diagnosis explain_matrix_conflicts(const LineCounters& line, const LineAccess& access) {
  // A turn takes 16 bytes from each of 8 rows or, of pairs of sums, 32 bytes from each of 4.
  const unsigned piece = access.width == 8 ? 32 : 16;
  const bool is_wmma = access.matrix == "wmma";
  const std::string padding =
      fmt::format("each row by {0} bytes, to an odd multiple of {0}.", piece);
  return {&line, &access,
          fmt::format("A warp's {} meets {}: it takes {} bytes from each of {} rows at once, and "
                      "those lie in the same banks.",
                      is_wmma ? "WMMA " + access.kind : access.matrix,
                      count_of(access.worst.cost.conflicts, "bank conflict"), piece,
                      bank_count * bank_bytes / piece),
          is_wmma ? "Pad " + padding : "Swizzle the 16-byte chunks of each row, or pad " + padding};
}

Diagnosis explain_conflicts(const LineCounters& line, const LineAccess& access) {
  if (!access.matrix.empty()) return explain_matrix_conflicts(line, access);
  const auto stride = usual_stride(access.worst);
  const std::string reason =
      stride && *stride > access.width
          ? fmt::format("neighbouring lanes are {} bytes apart, and the banks repeat every {}",
                        *stride, bank_count * bank_bytes)
          : "lanes want different words of the same bank";
  return {&line, &access,
          fmt::format("A warp's {} meets {}: {}.", access_text(access),
                      count_of(access.worst.cost.conflicts, "bank conflict"), reason),
          cure_for_conflicts(access)};
}

Diagnosis explain_atomics(const LineCounters& line) {
  return {&line, nullptr,
          fmt::format("It makes {} global atomics, and those on one address take turns.",
                      line.counters.global_atomics),
          "Combine values within the warp or the block first, and let one thread make the atomic."};
}

}  // namespace

std::optional<Diagnosis> diagnose_accesses(const KernelLaunch& launch, bool is_shared) {
  std::optional<Diagnosis> worst;
  for (const LineCounters& line : launch.lines) {
    for (const LineAccess& access : line.accesses) {
      if (access.is_shared() == is_shared &&
          access.cost.waste > (worst ? worst->access->cost.waste : 0))
        worst = is_shared ? explain_conflicts(line, access) : explain_sectors(line, access);
    }
  }
  return worst;
}

std::optional<Diagnosis> diagnose(const KernelLaunch& launch) {
  const auto line = std::max_element(launch.lines.begin(), launch.lines.end(),
                                     [&](const LineCounters& a, const LineCounters& b) {
                                       return waste_of(launch, a) < waste_of(launch, b);
                                     });
  if (line == launch.lines.end() || waste_of(launch, *line) == 0) return std::nullopt;
  const auto access = std::max_element(
      line->accesses.begin(), line->accesses.end(),
      [](const LineAccess& a, const LineAccess& b) { return a.cost.waste < b.cost.waste; });
  if (access == line->accesses.end() || access->cost.waste <= spare_atomics(launch, *line)) {
    return explain_atomics(*line);
  }
  return access->is_shared() ? explain_conflicts(*line, *access) : explain_sectors(*line, *access);
}

}  // namespace lab
