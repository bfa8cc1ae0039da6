#include "profile/verdict.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <string_view>

#include "profile/wording.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

const char* resource_text(Resource resource) {
  constexpr std::array<const char*, resource_count> texts{
      "DRAM", "the caches", "shared memory", "arithmetic", "atomics", "latency", "the launch"};
  return texts.at(static_cast<std::size_t>(resource));
}

std::string occupancy_text(const Appraisal& appraisal) {
  const std::map<std::string, const char*> limits{
      {"warps", "the block's size"},
      {"blocks", "the number of blocks that a multiprocessor holds"},
      {"registers", "registers"},
      {"shared_memory", "shared memory"},
      {"grid", "the size of the grid"}};
  const auto& [blocks, share, limit] = appraisal.occupancy;
  return fmt::format(
      "Occupancy is {}%{}; a thread has {} registers ({}).", amount_text(100 * share),
      share < 1 ? fmt::format(", limited by {}", limits.at(limit)) : "", appraisal.registers.used,
      appraisal.registers.is_estimate ? "an estimate" : "from ptxas");
}

std::vector<std::string> facts_of(const KernelLaunch& launch, const Appraisal& appraisal) {
  std::vector<std::string> facts{
      fmt::format("Estimated at {}, and bound by {}.", time_text(appraisal.estimate.microseconds),
                  resource_text(appraisal.estimate.bound_by)),
      occupancy_text(appraisal)};
  if (appraisal.flops_per_byte > 0 && all_flops(launch) > 0)
    facts.push_back(
        fmt::format("It does {} operations for each byte.", amount_text(appraisal.flops_per_byte)));
  if (appraisal.reads_per_byte > 1.05)
    facts.back() +=
        fmt::format(" It loads a byte {} times.", amount_text(appraisal.reads_per_byte));
  return facts;
}

}  // namespace

LaunchVerdict verdict_on(const LaunchGroup& group, const Target& target) {
  const KernelLaunch& launch = *group.first;
  LaunchVerdict verdict;
  if (const auto& appraisal = group.appraisal) {
    verdict.facts = facts_of(launch, *appraisal);
    for (const auto& [diagnosis, gain] : advise(launch, *appraisal, target.card)) {
      verdict.remarks.push_back(
          {gain > 1 ? fmt::format("Up to {} times as fast", amount_text(gain)) : "Note",
           diagnosis});
    }
    if (verdict.remarks.empty())
      verdict.facts.emplace_back("No cure that the model knows would gain much.");
  } else if (const auto diagnosis = diagnose(launch)) {
    verdict.remarks.push_back({"Worst line", *diagnosis});
  } else if (!launch.lines.empty()) {
    verdict.notes.emplace_back(nothing_wasted);
  }
  if (launch.counted_blocks != 0) {
    verdict.notes.push_back(fmt::format("The counts are scaled up from {} of its {} blocks.",
                                        launch.counted_blocks, launch.blocks()));
  }
  if (launch.approximate) verdict.notes.emplace_back(approximate_text);
  return verdict;
}

std::string estimates_text(const Target& target) {
  const bool is_default = std::string_view(target.card.name) == cudasim::cards[0].name;
  return fmt::format("Times are a model's estimates for {}, and not measurements.",
                     is_default ? "the simulator's small card (--device names a real one)"
                                : fmt::format("the {}", target.card.name));
}

std::vector<std::vector<std::string>> comparison_rows(const LaunchSummary& summary) {
  std::vector<std::vector<std::string>> rows{
      {"kernel", "estimate", "bound by", "occupancy", "lanes", "flops/byte", "reads/byte"}};
  const auto amount = [](double value) { return value > 0 ? amount_text(value) : ""; };
  for (const LaunchGroup& group : summary.groups) {
    const auto& appraisal = group.appraisal;
    if (!appraisal) continue;
    rows.push_back({launch_text(*group.first), time_text(appraisal->estimate.microseconds),
                    resource_text(appraisal->estimate.bound_by),
                    amount_text(100 * appraisal->occupancy.share) + "%",
                    amount(appraisal->active_lanes), amount(appraisal->flops_per_byte),
                    amount(appraisal->reads_per_byte)});
  }
  if (rows.size() <= 2) rows.clear();
  return rows;
}

}  // namespace lab
