// A picture of copies and kernels on their streams. It shows order, and no times.
#pragma once

#include <vector>

#include "build/report.hpp"
#include "support/svg.hpp"

namespace lab {

Panel draw_timeline(const std::vector<TimelineEntry>& timeline);

}  // namespace lab
