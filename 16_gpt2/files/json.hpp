// JSON, by nlohmann/json. It is slow to compile, so only .cpp files of this folder include it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "input.hpp"

namespace files {

using Json = nlohmann::json;

// Parses text from `file`, and rejects anything but an object.
Json parse_object(const Path& file, const std::string& text);

// Null if there is no such member, or this is no object.
const Json& member(const Json& object, const std::string& key);

// A value as a message shows it.
std::string show(const Json& value);

}  // namespace files
