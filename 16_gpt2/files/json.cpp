#include "json.hpp"

namespace files {

Json parse_object(const Path& file, const std::string& text) {
  Json value;
  try {
    value = Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) reject(file, "is cut off in the middle of its JSON");
    reject(file, "has invalid JSON at byte " + std::to_string(error.byte));
  } catch (const Json::out_of_range&) {
    reject(file, "has a number that is too large");
  }
  if (!value.is_object()) reject(file, "has " + show(value) + " where a JSON object belongs");
  return value;
}

const Json& member(const Json& object, const std::string& key) {
  static const Json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string show(const Json& value) {
  if (value.is_string()) return quote(value.get<std::string>());
  if (value.is_structured()) return std::string("an ") + value.type_name();
  return value.dump();
}

}  // namespace files
