#pragma once

#include <string>

#include "classroom/grading/result.hpp"

namespace lab {

// One page about the class, which needs no script and no network.
std::string summary_html(const ClassResults& graded);

}  // namespace lab
