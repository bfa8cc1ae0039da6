// Lets files that were written apart be linked together, whatever names they use.
#pragma once

#include <string>

#include "support/files.hpp"

namespace lab {

// Renames all that the object file defines, except the functions of this name in the global
// namespace. Otherwise two kernels of one name would not link, and of two inline functions or
// templates the linker would silently keep one. Throws an Error if binutils cannot do it.
void hide_all_but(const std::string& function, const fs::path& object);

}  // namespace lab
