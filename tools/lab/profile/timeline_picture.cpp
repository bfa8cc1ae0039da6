#include "profile/timeline_picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "profile/wording.hpp"
#include "profile/work_graph.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

constexpr std::size_t most_work = 120;
constexpr std::size_t steps_per_band = 7;  // longer timelines continue below, as lines of text do
constexpr double labels_width = 84;
constexpr double step_width = (picture_width - labels_width) / steps_per_band;
constexpr double box_width = step_width - 16;
constexpr double box_height = 42;
constexpr double row_height = box_height + 12;

using StreamRow = std::optional<std::uint64_t>;  // a stream, or the host

std::size_t band_of(const Work& work) { return work.step / steps_per_band; }

std::string row_name(const StreamRow& row) {
  if (!row) return "host";
  return *row == 0 ? "default" : fmt::format("stream {}", *row);
}

// Cuts between characters: a byte that starts with the bits 10 continues one.
std::string shortened(std::string text, std::size_t most) {
  if (text.size() <= most) return text;
  std::size_t end = most - 1;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return text.erase(end) + "…";
}

std::string name_of(const TimelineEntry& entry) {
  static const std::map<std::string, std::string> copies = {{"host_to_device", "host → GPU"},
                                                            {"device_to_host", "GPU → host"},
                                                            {"device_to_device", "GPU → GPU"},
                                                            {"host_to_host", "host → host"}};
  if (entry.kind == "copy") return copies.at(entry.direction);
  if (entry.kind == "kernel") return shortened(entry.name, 13);
  return entry.kind == "host_wait" ? "wait" : entry.kind;
}

std::string detail_of(const TimelineEntry& entry) {
  if (entry.kind == "copy" || entry.kind == "memset") return size_text(entry.bytes);
  if (entry.kind == "kernel") return "kernel";
  return shortened(starts_with(entry.name, "cuda") ? entry.name.substr(4) : entry.name, 17);
}

std::string numbers_of(const Work& work, std::size_t index) {
  std::vector<std::string> after;
  after.reserve(work.after.size());
  for (const std::size_t other : work.after) after.push_back(std::to_string(other + 1));
  const std::string waits = after.empty() ? "" : " after " + join(after, ", ");
  return shortened(fmt::format("#{}{}", index + 1, waits), 18);
}

void draw_work(Panel& panel, const Work& work, std::size_t index, const Box& box) {
  const TimelineEntry& entry = *work.entry;
  const bool is_kernel = entry.kind == "kernel";
  const std::string ink = is_kernel ? "centred inverse" : "centred";
  panel.box(box, "paper");
  panel.box(box, is_kernel ? "solid" : entry.stream ? "plain" : "absent");
  panel.text({box.centre(), box.y + 14}, name_of(entry), "small " + ink);
  panel.text({box.centre(), box.y + 26}, detail_of(entry), "tiny " + ink);
  panel.text({box.centre(), box.y + 37}, numbers_of(work, index), "tiny " + ink);
}

// Draws the rows that each band needs, and returns where each piece of work stands.
std::vector<Box> lay_out(Panel& panel, const std::vector<Work>& graph) {
  std::map<std::size_t, std::map<StreamRow, double>> row_tops;
  for (const Work& work : graph) row_tops[band_of(work)][work.entry->stream] = 0;
  double top = Panel::top;
  for (auto& [band, rows] : row_tops) {
    panel.line({picture_margin, top}, {picture_width - picture_margin, top}, "rule");
    top += 12;
    for (auto& [row, row_top] : rows) {
      row_top = top;
      panel.text({picture_margin, top + 25}, row_name(row), "small quiet");
      top += row_height;
    }
  }
  std::vector<Box> boxes;
  boxes.reserve(graph.size());
  for (const Work& work : graph) {
    boxes.push_back({labels_width + step_width * static_cast<double>(work.step % steps_per_band),
                     row_tops[band_of(work)][work.entry->stream], box_width, box_height});
  }
  return boxes;
}

std::string caption_of(const std::vector<TimelineEntry>& timeline) {
  const auto total =
      static_cast<std::size_t>(std::count_if(timeline.begin(), timeline.end(), is_work));
  if (total == 0) return "The program made no copy and launched no kernel.";
  return fmt::format(
      "{}Work that no arrows join may overlap. Widths are not times.",
      total > most_work ? fmt::format("The first {} of {}. ", most_work, total) : "");
}

}  // namespace

Panel draw_timeline(const std::vector<TimelineEntry>& timeline) {
  Panel panel("What waits for what, stream by stream", caption_of(timeline));
  const std::vector<Work> graph = work_graph(timeline, most_work);
  const std::vector<Box> boxes = lay_out(panel, graph);
  for (std::size_t index = 0; index < graph.size(); ++index) {
    for (const std::size_t other : graph[index].after) {
      if (band_of(graph[other]) != band_of(graph[index])) continue;
      panel.arrow({boxes[other].right(), boxes[other].middle()},
                  {boxes[index].x, boxes[index].middle()});
    }
  }
  for (std::size_t index = 0; index < graph.size(); ++index) {
    draw_work(panel, graph[index], index, boxes[index]);
  }
  panel.legend(
      {{"solid", "kernel"}, {"plain", "copy or other work"}, {"absent", "the host waits"}});
  return panel;
}

}  // namespace lab
