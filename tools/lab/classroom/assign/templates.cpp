#include "classroom/assign/templates.hpp"

#include "build/locations.hpp"
#include "support/text.hpp"

namespace lab {

std::string fill_template(const fs::path& name, const std::map<std::string, std::string>& values) {
  std::string text = read_file(bundled_course() / templates_folder / name);
  for (const auto& [key, value] : values) text = replace_all(text, "@" + key + "@", value);
  return text;
}

}  // namespace lab
