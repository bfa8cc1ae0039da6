// The parts of the summary that set answers side by side: by speed, and by likeness.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "classroom/reports/class_report.hpp"

namespace lab {

// The values for templates/speed.html, or null if nothing was timed.
nlohmann::json speed_section(const MarkedClass& marked);

// The values for templates/similarity.html.
nlohmann::json similarity_section(const ClassReport& report);

}  // namespace lab
