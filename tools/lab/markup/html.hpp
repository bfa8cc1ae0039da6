// Pages from Mustache templates, which are files beside the code that fills them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

namespace lab {

// What to install, if this build cannot make pages.
std::optional<std::string> why_no_html();

// `name` starts from tools/lab. {{x}} is escaped and has no control characters, so anybody's text
// stays text; {{{x}}} is only for markup of our own. {{#x}} is left out for an empty string, an
// empty list, null and false. {{>file}} is a file beside the template.
std::string fill_html(const std::string& name, const nlohmann::json& values);

}  // namespace lab
