// The card's two limits, with each launch's estimated speed beneath them.
#pragma once

#include <optional>

#include "profile/appraisal.hpp"
#include "profile/summary.hpp"
#include "support/svg.hpp"

namespace lab {

// Launches are numbered by their groups. Nothing if none does arithmetic on global memory.
std::optional<Panel> draw_roofline(const LaunchSummary& summary, const Target& target);

}  // namespace lab
