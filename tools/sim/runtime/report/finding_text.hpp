// A finding as the student reads it.
#pragma once

#include <string>

#include "base/findings.hpp"

namespace cudasim {

std::string text_of(const Finding& finding);

}  // namespace cudasim
