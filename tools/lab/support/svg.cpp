#include "support/svg.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace lab {
namespace {

std::string compose(const std::vector<Panel>& panels, std::string_view style) {
  std::string body;
  std::vector<std::string> descriptions;
  double width = 0;
  double height = 0;
  for (const Panel& panel : panels) {
    body += fmt::format("<g transform=\"translate(0 {:g})\">\n{}</g>\n", height, panel.markup());
    descriptions.push_back(panel.description());
    width = std::max(width, panel.width());
    height += panel.height();
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" role=\"img\" width=\"{0:g}\" "
      "height=\"{1:g}\" viewBox=\"0 0 {0:g} {1:g}\">\n<title>{2}</title>\n{3}"
      "<rect class=\"paper\" width=\"{0:g}\" height=\"{1:g}\" rx=\"6\"/>\n{4}</svg>\n",
      width, height, escape_html(join(descriptions, " ")), style, body);
}

}  // namespace

// Looks differ in lightness or outline as well as in hue, so none depends on colour vision.
const std::string_view picture_style = R"(
.picture text { font: 13px sans-serif; fill: #1f2328 }
.picture .title { font-size: 15px; font-weight: bold }
.picture .small { font-size: 11px }
.picture .tiny { font-size: 9px }
.picture .centred { text-anchor: middle }
.picture .quiet { fill: #59636e }
.picture .inverse, .paper { fill: #ffffff }
.plain { fill: #eef1f4; stroke: #59636e }
.solid { fill: #0b5cad; stroke: #0b5cad }
.wasted { fill: #ffe3c2; stroke: #a34e00 }
.absent { fill: none; stroke: #59636e; stroke-dasharray: 3 2 }
.link { fill: none; stroke: #59636e }
.head { fill: #59636e }
.rule { stroke: #d1d9e0 }
@media (prefers-color-scheme: dark) {
  .picture text { fill: #e6edf3 }
  .picture .quiet, .head { fill: #a2acb8 }
  .picture .inverse, .paper { fill: #0d1117 }
  .plain { fill: #212830; stroke: #a2acb8 }
  .solid { fill: #79c0ff; stroke: #79c0ff }
  .wasted { fill: #4a2a05; stroke: #ffb566 }
  .absent, .link { stroke: #a2acb8 }
  .rule { stroke: #3d444d }
}
)";

Panel::Panel(const std::string& title, const std::string& caption, double width)
    : description_(title + ". " + caption), width_(width) {
  text({picture_margin, 24}, title, "title");
  text({picture_margin, 43}, caption, "caption");
}

void Panel::box(const Box& box, std::string_view look) {
  markup_ += fmt::format(R"(<rect class="{}" x="{:.4g}" y="{:g}" width="{:.3g}" height="{:g}"/>)",
                         look, box.x, box.y, box.width, box.height) +
             '\n';
  bottom_ = std::max(bottom_, box.bottom());
}

void Panel::text(Point baseline, std::string_view words, std::string_view look) {
  markup_ += fmt::format("<text class=\"{}\" x=\"{:.4g}\" y=\"{:g}\">{}</text>\n", look, baseline.x,
                         baseline.y, escape_html(words));
  bottom_ = std::max(bottom_, baseline.y);
}

void Panel::line(Point from, Point to, std::string_view look) {
  markup_ += fmt::format("<path class=\"{}\" d=\"M{:.4g} {:g}L{:.4g} {:g}\"/>\n", look, from.x,
                         from.y, to.x, to.y);
}

void Panel::arrow(Point from, Point to) {
  // It changes rows just before it arrives, in the gap between two columns of boxes.
  markup_ += fmt::format(
      "<path class=\"link\" d=\"M{0:.4g} {1:g}H{2:.4g}V{4:g}H{3:.4g}\"/>"
      "<path class=\"head\" d=\"M{3:.4g} {4:g}l-6 -3.5v7z\"/>\n",
      from.x, from.y, to.x - 10, to.x, to.y);
}

void Panel::legend(const std::vector<Key>& keys) {
  constexpr double letter_width = 6.2;
  Box swatch{picture_margin, bottom_ + 12, 14, 11};
  for (const auto& [look, meaning] : keys) {
    box(swatch, look);
    text({swatch.right() + 5, swatch.bottom() - 1}, meaning, "small quiet");
    swatch.x += 36 + letter_width * static_cast<double>(meaning.size());
  }
}

std::string svg_file(const std::vector<Panel>& panels, std::string_view more_style) {
  return compose(panels, fmt::format("<style>{}{}</style>\n", picture_style, more_style));
}

std::string svg_element(const std::vector<Panel>& panels) { return compose(panels, ""); }

}  // namespace lab
