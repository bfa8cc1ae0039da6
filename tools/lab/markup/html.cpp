#include "markup/html.hpp"

#ifdef LAB_HAS_MUSTACHE
#include <mustache.hpp>
#include <nlohmann/json.hpp>
#endif

#include "build/locations.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/unicode.hpp"

namespace lab {

#ifdef LAB_HAS_MUSTACHE

namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const nlohmann::json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& item : value.items()) object.set(item.key(), data_of(item.value()));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const nlohmann::json& element : value) list.push_back(data_of(element));
    return list;
  }
  if (value.is_number()) return value.dump();
  if (value.is_boolean()) return value.get<bool>();
  const std::string text = value.is_null() ? "" : plain_text(value.get<std::string>());
  return text.empty() ? mustache::data(false) : mustache::data(text);
}

}  // namespace

std::optional<std::string> why_no_html() { return std::nullopt; }

std::string fill_html(const std::string& name, const nlohmann::json& values) {
  const fs::path file = bundled_course() / "tools/lab" / name;
  mustache::data data = data_of(values);
  for (const fs::path& part : fs::directory_iterator(file.parent_path())) {
    data.set(part.filename(), mustache::partial([part] { return read_file(part); }));
  }
  mustache::mustache form(read_file(file));
  std::string page = form.render(data);
  if (!form.is_valid()) throw Error(display_path(file) + ": " + form.error_message());
  return page;
}

#else

std::optional<std::string> why_no_html() {
  return "pages need the Mustache library, which Debian calls libkainjow-mustache-dev. See "
         "docs/setup.md.";
}

std::string fill_html(const std::string& /*name*/, const nlohmann::json& /*values*/) {
  throw Error(*why_no_html());
}

#endif

}  // namespace lab
