// Reads the JSON in which the simulator reports on a run.
#pragma once

#include <string>

#include "build/report.hpp"

namespace lab {

// Throws an Error if the text is not a report in the format that we know.
Report parse_report(const std::string& json_text);

}  // namespace lab
