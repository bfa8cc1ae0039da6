#include "profile/json_export.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "profile/diagnosis.hpp"
#include "profile/summary.hpp"
#include "support/files.hpp"

namespace lab {
namespace {

// As the terminal shows it: shorter, and the same wherever the folder lies.
void shorten_file(nlohmann::json& place) {
  place["file"] = display_path(place["file"].get<std::string>());
}

}  // namespace

std::string profile_json(const std::string& report_text, const Report& report) {
  using nlohmann::json;
  json kernels = std::move(json::parse(report_text)["kernels"]);
  if (kernels.is_null()) kernels = json::array();
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    // Its ids mean nothing without the rest of the simulator's report.
    kernels[i].erase("buffers");
    shorten_file(kernels[i]);
    for (json& line : kernels[i]["lines"]) shorten_file(line);
    if (const auto diagnosis = diagnose(report.kernels[i])) {
      kernels[i]["worst_line"] = {{"file", display_path(diagnosis->line->file)},
                                  {"line", diagnosis->line->line},
                                  {"cause", diagnosis->cause}};
    }
  }
  const json document = {{"format", 1},
                         {"bytes_copied", bytes_copied(report.timeline)},
                         {"kernels", std::move(kernels)}};
  return document.dump() + "\n";
}

}  // namespace lab
