#include "profile/json_export.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "profile/diagnosis.hpp"
#include "profile/summary.hpp"

namespace lab {

std::string profile_json(const std::string& report_text, const Report& report) {
  using nlohmann::json;
  json kernels = std::move(json::parse(report_text)["kernels"]);
  if (kernels.is_null()) kernels = json::array();
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    // Its ids mean nothing without the rest of the simulator's report.
    kernels[i].erase("buffers");
    if (const auto diagnosis = diagnose(report.kernels[i])) {
      kernels[i]["worst_line"] = {{"file", diagnosis->line->file},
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
