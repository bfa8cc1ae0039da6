// A profile as one HTML page that needs no other file, no network and no script.
#pragma once

#include <string>

#include "profile/summary.hpp"

namespace lab {

std::string profile_page(const std::string& program, const Report& report,
                         const LaunchSummary& summary, const Target& target);

}  // namespace lab
