// Where C++ leaves a result open, makes it the one that a GPU gives.
#pragma once

#include "ir/helpers.hpp"

namespace cudasim::compiler {

// A cast to an integer clamps what does not fit, and a shift by the width or more shifts it all.
// To fmin and fmax, -0 is less than 0.
void define_open_results(Function& function);

// Arithmetic on floats gives one NaN only, whose bits are 0x7fffffff. Call it once variables are
// values: a NaN is then replaced only where its bits can come to be seen.
void use_the_gpus_nan(Function& function);

}  // namespace cudasim::compiler
