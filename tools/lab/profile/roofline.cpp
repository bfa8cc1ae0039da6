#include "profile/roofline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "profile/wording.hpp"

namespace lab {
namespace {

constexpr Box plot{70, Panel::top + 14, picture_width - 100, 300};
constexpr double marker_side = 8;

// Its ends are powers of ten.
class LogAxis {
 public:
  LogAxis(double low, double high)
      : first_(std::floor(std::log10(low))), last_(std::ceil(std::log10(high))) {}

  [[nodiscard]] double share(double value) const {
    return (std::log10(value) - first_) / (last_ - first_);
  }
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int power = static_cast<int>(first_); power <= last_; ++power)
      values.push_back(std::pow(10, power));
    return values;
  }

 private:
  double first_, last_;
};

struct Speed {
  std::size_t number;
  double flops_per_byte, gigaflops;
};

std::vector<Speed> speeds_of(const LaunchSummary& summary) {
  std::vector<Speed> speeds;
  for (std::size_t i = 0; i < summary.groups.size(); ++i) {
    const KernelLaunch& launch = *summary.groups[i].first;
    const auto& appraisal = summary.groups[i].appraisal;
    if (appraisal && appraisal->flops_per_byte > 0)
      speeds.push_back({i + 1, appraisal->flops_per_byte,
                        all_flops(launch) / appraisal->estimate.microseconds / 1e3});
  }
  return speeds;
}

}  // namespace

std::optional<Panel> draw_roofline(const LaunchSummary& summary, const Target& target) {
  std::vector<Speed> speeds = speeds_of(summary);
  if (speeds.empty()) return std::nullopt;
  const double peak = peak_flops(target.card) / 1e9, bandwidth = peak_bandwidth(target.card) / 1e9;
  const double ridge = peak / bandwidth;
  Speed least{0, ridge / 10, peak}, most{0, ridge * 2, peak * 1.2};
  for (const Speed& speed : speeds) {
    least = {0, std::min(least.flops_per_byte, speed.flops_per_byte),
             std::min(least.gigaflops, speed.gigaflops)};
    most = {0, std::max(most.flops_per_byte, speed.flops_per_byte * 2),
            std::max(most.gigaflops, speed.gigaflops)};
  }
  const LogAxis across(least.flops_per_byte, most.flops_per_byte);
  const double left = across.ticks().front(), right = across.ticks().back();
  const LogAxis up(std::min(least.gigaflops, left * bandwidth), most.gigaflops);
  const auto at = [&](double flops_per_byte, double gigaflops) {
    return Point{plot.x + across.share(flops_per_byte) * plot.width,
                 plot.bottom() - up.share(gigaflops) * plot.height};
  };

  Panel panel("Roofline",
              "Estimated GFLOP/s, against operations for each byte. Data in the L2 cache and "
              "tensor cores can pass the roof.");
  for (const double tick : across.ticks()) {
    const double x = at(tick, peak).x;
    panel.line({x, plot.y}, {x, plot.bottom()}, "rule");
    panel.text({x, plot.bottom() + 16}, fmt::format("{:g}", tick), "small quiet centred");
  }
  for (const double tick : up.ticks()) {
    const double y = at(ridge, tick).y;
    panel.line({plot.x, y}, {plot.right(), y}, "rule");
    panel.text({picture_margin, y + 4}, fmt::format("{:g}", tick), "small quiet");
  }
  panel.line(at(left, left * bandwidth), at(ridge, peak), "link");
  panel.line(at(ridge, peak), at(right, peak), "link");
  panel.text({at(ridge, peak).x, at(ridge, peak).y - 8},
             fmt::format("{} GB/s meets {} GFLOP/s", amount_text(bandwidth), amount_text(peak)),
             "small quiet centred");

  // A number moves to the right of any that it would cover.
  std::vector<Point> labels;
  for (const Speed& speed : speeds) {
    const Point place = at(speed.flops_per_byte, speed.gigaflops);
    panel.box({place.x - marker_side / 2, place.y - marker_side / 2, marker_side, marker_side},
              "solid");
    Point label{place.x + marker_side, place.y + 4};
    const auto is_covered = [&](const Point& other) {
      return std::abs(other.x - label.x) < 15 && std::abs(other.y - label.y) < 10;
    };
    while (std::any_of(labels.begin(), labels.end(), is_covered)) label.x += 16;
    panel.text(labels.emplace_back(label), std::to_string(speed.number), "small");
  }
  return panel;
}

}  // namespace lab
