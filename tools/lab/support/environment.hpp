#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lab {

// A variable that is set to nothing counts as unset.
std::optional<std::string> environment_variable(const char* name);

// Where PATH has the program. A name with a slash in it is taken as a path.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace lab
