// Pictures of one warp's request: which lane touches which sector, or which bank.
#pragma once

#include <string>

#include "build/report.hpp"
#include "support/svg.hpp"

namespace lab {

Panel draw_request(const std::string& kernel, const LineAccess& access, const WarpRequest& request);

}  // namespace lab
