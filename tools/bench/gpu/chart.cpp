// The results as a bar chart: one bar for each target.
#include <fmt/format.h>

#include <algorithm>

#include "results.hpp"
#include "support/svg.hpp"

namespace bench {
namespace {

constexpr double chart_width = 1040;
constexpr double bars_top = 80;
constexpr double row_height = 22;
constexpr double bars_left = 480;
constexpr double pixels_per_ratio = 320;
constexpr double longest_bar = 1.25;

constexpr const char* chart_style = R"(.picture .ended { text-anchor: end }
.met { fill: #56b4e9 }
.missed { fill: #e69f00 }
.target { fill: #1f2328 }
@media (prefers-color-scheme: dark) { .target { fill: #ffffff } }
)";

double x_of(double ratio) { return bars_left + pixels_per_ratio * std::min(ratio, longest_bar); }

void draw_row(lab::Panel& chart, const Verdict& verdict, double top) {
  const double baseline = top + 15;
  chart.text({bars_left - 8, baseline}, verdict.label + " / " + verdict.rival.name, "ended");
  chart.box({bars_left, top + 4, x_of(verdict.ratio()) - bars_left, row_height - 8},
            verdict.met() ? "met" : "missed");
  if (verdict.least_ratio <= longest_bar) {
    chart.box({x_of(verdict.least_ratio) - 1, top + 2, 2, row_height - 4}, "target");
  }
  if (verdict.ratio() > longest_bar) chart.text({x_of(longest_bar) - 4, baseline}, "»", "ended");
  chart.text({x_of(longest_bar) + 8, baseline},
             fmt::format("{:.3f}, {} {:.3g}", verdict.ratio(), verdict.met() ? "meets" : "MISSES",
                         verdict.least_ratio),
             "outcome");
}

void draw_axis(lab::Panel& chart, double bottom) {
  for (const double ratio : {0.0, 0.25, 0.5, 0.75, 1.0, longest_bar}) {
    chart.line({x_of(ratio), bars_top}, {x_of(ratio), bottom}, "rule");
    chart.text({x_of(ratio), bars_top - 6}, fmt::format("{:g}", ratio), "centred");
  }
}

}  // namespace

std::string as_svg(const Results& results) {
  const std::vector<Verdict> verdicts = judge(results);
  lab::Panel chart(results.device + ", CUDA " + results.cuda_version,
                   "Our speed over the rival's. Longer is faster, and the mark is the target.",
                   chart_width);
  draw_axis(chart, bars_top + row_height * static_cast<double>(verdicts.size()));
  double top = bars_top;
  for (const Verdict& verdict : verdicts) {
    draw_row(chart, verdict, top);
    top += row_height;
  }
  return lab::svg_file({chart}, chart_style);
}

}  // namespace bench
