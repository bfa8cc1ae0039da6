#include "classroom/plain_text.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

namespace lab {

std::string plain_text(const std::string& bytes) {
  using Json = nlohmann::json;
  // The JSON writer replaces what is not UTF-8.
  std::string text = Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
  text.erase(std::remove(text.begin(), text.end(), '\r'), text.end());
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return std::iscntrl(c) != 0 && c != '\n' && c != '\t'; }, '?');
  return text;
}

}  // namespace lab
