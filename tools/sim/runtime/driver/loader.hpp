// Brings a module's image into the process.
#pragma once

#include "cudasim/module_abi.h"

namespace cudasim {

// Each call makes a copy with variables of its own. It stays for good, as findings name its lines.
// Ends the program if the image is NVIDIA's.
const ModuleContents& load_image(const char* image);

}  // namespace cudasim
