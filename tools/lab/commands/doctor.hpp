#pragma once

#include "build/backend.hpp"
#include "support/error.hpp"

namespace lab {

// Succeeds if the chosen back end works, or with no choice, if either does.
Status doctor(BackendChoice choice);

}  // namespace lab
