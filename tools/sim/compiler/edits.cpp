#include "edits.hpp"

namespace cudasim::compiler {

Edits::Edit& Edits::edit_of(std::string_view piece) {
  const auto offset = static_cast<std::size_t>(piece.data() - source_.text().data());
  return edits_.try_emplace(offset, Edit{piece.size(), "", std::string(piece), ""}).first->second;
}

void Edits::insert_before(std::size_t token, const std::string& text) {
  edit_of(source_[token].text).before.insert(0, text);
}

void Edits::insert_after(std::size_t token, const std::string& text) {
  edit_of(source_[token].text).after += text;
}

void Edits::replace(std::size_t token, const std::string& text) {
  edit_of(source_[token].text).text = text;
}

void Edits::blank(std::string_view piece) {
  std::string spaces(piece);
  std::replace_if(
      spaces.begin(), spaces.end(), [](char c) { return c != '\n'; }, ' ');
  edit_of(piece).text = spaces;
}

void Edits::erase(Range tokens) {
  for (std::size_t i = tokens.begin; i < tokens.end; ++i) blank(source_[i].text);
}

void Edits::erase(const Directive& directive) { blank(directive.text); }

std::string Edits::apply() const {
  std::string result;
  std::size_t done = 0;
  for (const auto& [offset, edit] : edits_) {
    result.append(source_.text().substr(done, offset - done));
    result.append(edit.before).append(edit.text).append(edit.after);
    done = offset + edit.length;
  }
  return result.append(source_.text().substr(done));
}

}  // namespace cudasim::compiler
