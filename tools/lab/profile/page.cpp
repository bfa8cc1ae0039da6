#include "profile/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "markup/html.hpp"
#include "profile/lane_pictures.hpp"
#include "profile/roofline.hpp"
#include "profile/timeline_picture.hpp"
#include "profile/verdict.hpp"
#include "profile/wording.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lab {
namespace {

using nlohmann::json;

// These keep the page under 2 MB, however much the program does.
constexpr std::size_t most_picture_bytes = 900'000;
constexpr std::size_t most_section_bytes = 1'500'000;
constexpr std::size_t longest_source_line = 400;

constexpr int lines_of_context = 4;

std::string access_summary(const LineAccess& access) {
  const AccessCost& cost = access.cost;
  return fmt::format(
      "{} of {}: {}, {}", access_text(access), count_of(access.bytes, "byte"),
      count_of(cost.requests, "request"),
      access.is_shared() ? count_of(cost.conflicts, "conflict") : count_of(cost.sectors, "sector"));
}

// The part of the page about one launch.
class Section {
 public:
  Section(const LaunchGroup& group, const Target& target, Sources& sources,
          std::size_t& picture_bytes)
      : group_(group),
        launch_(*group.first),
        columns_(columns_for(launch_.counters)),
        verdict_(verdict_on(group, target)),
        sources_(sources),
        picture_bytes_(picture_bytes) {}

  std::string html(std::size_t number) {
    json values = {{"number", number},          {"launch", launch_text(launch_)},
                   {"origin", group_.origin()}, {"facts", join(verdict_.facts, " ")},
                   {"remarks", remarks()},      {"notes", verdict_.notes}};
    if (columns_.empty()) {
      values["notes"].push_back(no_traffic_text);
    } else {
      values["table"] = table();
    }
    return fill_html("profile/templates/launch.html", values);
  }

 private:
  using CountedLines = std::map<int, const LineCounters*>;

  [[nodiscard]] json remarks() const {
    json list;
    for (const auto& [heading, diagnosis] : verdict_.remarks) {
      const LineCounters* line = diagnosis.line;
      list.push_back({{"heading", heading},
                      {"place", line != nullptr ? place_text(line->file, line->line) : ""},
                      {"cause", diagnosis.cause},
                      {"cure", diagnosis.cure}});
    }
    return list;
  }

  json table() {
    const std::vector<std::string> totals = cells_of(columns_, launch_.counters);
    json values = {
        {"totals", totals}, {"count_columns", totals.size()}, {"all_columns", totals.size() + 2}};
    for (const ColumnGroup& group : columns_) {
      json names;
      for (const cudasim::CountField* field : group.fields) names.push_back(field->column);
      values["groups"].push_back(
          {{"heading", group.heading}, {"span", names.size()}, {"columns", names}});
    }
    std::map<std::string, CountedLines> files;
    for (const LineCounters& line : launch_.lines) files[line.file][line.line] = &line;
    for (const auto& [file, counted] : files) {
      values["files"].push_back({{"file", display_path(file)}, {"lines", listing(file, counted)}});
    }
    return values;
  }

  // The counted lines of one file, and those around them.
  json listing(const std::string& file, const CountedLines& counted) {
    const auto length = static_cast<int>(sources_.lines_of(file).size());
    std::set<int> shown;
    for (const auto& [number, line] : counted) {
      shown.insert(number);
      const int last = std::min(number + lines_of_context, length);
      for (int near = std::max(number - lines_of_context, 1); near <= last; ++near) {
        shown.insert(near);
      }
    }
    json rows;
    for (const int number : shown) {
      const auto line = counted.find(number);
      json& row = rows.emplace_back(line == counted.end() ? json() : counts(*line->second));
      row["line"] = number;
      row["source"] = sources_.line(file, number).substr(0, longest_source_line);
      row["follows_gap"] = number != *shown.begin() && shown.count(number - 1) == 0;
    }
    return rows;
  }

  json counts(const LineCounters& line) {
    const Diagnosis* first =
        verdict_.remarks.empty() ? nullptr : &verdict_.remarks.front().diagnosis;
    const bool is_worst = first != nullptr && first->line == &line;
    json row = {
        {"is_counted", true}, {"is_worst", is_worst}, {"cells", cells_of(columns_, line.counters)}};
    for (const LineAccess& access : line.accesses) {
      row["accesses"].push_back({{"summary", access_summary(access)},
                                 {"picture", picture_of(access)},
                                 {"is_open", is_worst && first->access == &access}});
    }
    return row;
  }

  std::string picture_of(const LineAccess& access) {
    if (picture_bytes_ > most_picture_bytes) return "";
    std::vector<Panel> panels = {draw_request(launch_.name, access, access.worst)};
    if (access.last.lane_count() != access.worst.lane_count()) {
      panels.push_back(draw_request(launch_.name, access, access.last));
    }
    std::string picture = svg_element(panels);
    picture_bytes_ += picture.size();
    return picture;
  }

  const LaunchGroup& group_;
  const KernelLaunch& launch_;
  std::vector<ColumnGroup> columns_;
  LaunchVerdict verdict_;
  Sources& sources_;
  std::size_t& picture_bytes_;
};

// Its rows are the sections, in order, and lead to them.
json comparison(const LaunchSummary& summary) {
  const auto rows = comparison_rows(summary);
  if (rows.empty()) return nullptr;
  const auto figures = [&](std::size_t row) {
    return std::vector<std::string>(rows[row].begin() + 1, rows[row].end());
  };
  json table = {{"heading", rows[0].front()}, {"headings", figures(0)}};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    table["rows"].push_back({{"number", i}, {"launch", rows[i].front()}, {"cells", figures(i)}});
  }
  return table;
}

}  // namespace

std::string profile_page(const std::string& program, const Report& report,
                         const LaunchSummary& summary, const Target& target) {
  Sources sources;
  std::size_t picture_bytes = 0;
  std::size_t left_out = summary.launches_left_out;
  std::size_t number = 0;
  std::string sections;
  for (const LaunchGroup& group : summary.groups) {
    if (sections.size() > most_section_bytes) {
      left_out += group.count;
      continue;
    }
    sections += Section(group, target, sources, picture_bytes).html(++number);
  }
  const std::optional<Panel> roofline = draw_roofline(summary, target);
  return fill_html("profile/templates/page.html",
                   {{"program", program},
                    {"picture_style", std::string(picture_style)},
                    {"estimates", estimates_text(target)},
                    {"copies", copies_text(report.timeline)},
                    {"comparison", comparison(summary)},
                    {"roofline", roofline ? svg_element({*roofline}) : ""},
                    {"launches", sections},
                    {"left_out", left_out != 0 ? left_out_text(left_out) : ""},
                    {"timeline", svg_element({draw_timeline(report.timeline)})}});
}

}  // namespace lab
