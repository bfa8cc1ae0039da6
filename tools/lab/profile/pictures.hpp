// Draws every lesson's picture.svg from a run of its stage.
#pragma once

#include "support/error.hpp"

namespace lab {

// With `only_check`, nothing is written, and a picture that differs makes the status `wrong`.
Status redraw_pictures(bool only_check);

}  // namespace lab
