// The files under tools/lab/classroom/templates.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace lab {

inline constexpr const char* templates_folder = "tools/lab/classroom/templates";

// The template's text, with each @KEY@ replaced by its value.
std::string fill_template(const std::filesystem::path& name,
                          const std::map<std::string, std::string>& values = {});

}  // namespace lab
