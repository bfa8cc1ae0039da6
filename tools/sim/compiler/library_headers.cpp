#include "library_headers.hpp"

#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "text.hpp"

namespace cudasim::compiler {
namespace {

namespace fs = std::filesystem;

// Leaving out the quick ones lets more files share one precompiled header.
bool is_slow(const std::string& header) {
  return is_one_of(header, usual_library_headers) ||
         is_one_of(header, {"complex", "regex", "thread", "cooperative_groups.h", "cuda_bf16.h",
                            "cuda_fp16.h", "mma.h"});
}

// Removes spaces and comments from the front.
void skip_blanks(std::string_view& text) {
  const auto skip_past = [&](std::string_view end) {
    const std::size_t at = text.find(end);
    text.remove_prefix(at == std::string_view::npos ? text.size() : at + end.size());
  };
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (starts_with(text, "/*")) {
      text.remove_prefix(2);
      skip_past("*/");
    } else if (starts_with(text, "//") && !contains(text.substr(0, text.find('\n')), "\\")) {
      skip_past("\n");  // a backslash may continue it on the next line
    } else if (starts_with(text, "#pragma once")) {
      text.remove_prefix(std::string_view("#pragma once").size());
    } else {
      return;
    }
  }
}

struct Include {
  std::string name;
  bool is_quoted;
};

// Removes the #include with which the text begins, if it does.
std::optional<Include> take_include(std::string_view& text) {
  skip_blanks(text);
  const bool is_quoted = starts_with(text, "#include \"");
  if (!is_quoted && !starts_with(text, "#include <")) return std::nullopt;
  const std::size_t begin = std::string_view("#include <").size();
  const std::size_t end = text.find(is_quoted ? '"' : '>', begin);
  if (end == std::string_view::npos) return std::nullopt;
  Include include{std::string(text.substr(begin, end - begin)), is_quoted};
  text.remove_prefix(end + 1);
  return include;
}

class IncludeWalk {
 public:
  explicit IncludeWalk(std::vector<fs::path> folders) : folders_(std::move(folders)) {}

  // Returns whether the headers that follow this file may be read ahead of it.
  bool read(const fs::path& file) {
    if (!seen_.insert(fs::weakly_canonical(file)).second) return true;
    const std::string whole = read_file(file);
    std::string_view text = whole;
    while (const std::optional<Include> include = take_include(text)) {
      if (const std::optional<fs::path> header = find(*include, file)) {
        if (!read(*header)) return false;
      } else {
        add_library_header(include->name);
      }
    }
    text_since_ += text;
    may_open_std_ = may_open_std_ || contains(text, "namespace std") || hides_a_header(text, file);
    return !contains(text, "define _");  // such names configure the libraries
  }

  const LibraryHeaders& found() const { return found_; }
  bool may_open_std() const { return may_open_std_; }

 private:
  std::optional<fs::path> find(const Include& include, const fs::path& includer) const {
    std::vector<fs::path> folders = folders_;
    if (include.is_quoted) folders.insert(folders.begin(), includer.parent_path());
    for (const fs::path& folder : folders) {
      std::error_code absent;
      if (fs::is_regular_file(folder / include.name, absent)) return folder / include.name;
    }
    return std::nullopt;
  }

  // Whether the rest of a file includes a header of the program's own, which the walk never reads.
  bool hides_a_header(std::string_view rest, const fs::path& file) const {
    for (auto at = rest.find('#'); at != std::string_view::npos; at = rest.find('#', at + 1)) {
      std::string_view directive = rest.substr(at + 1);
      skip_blanks(directive);
      if (!starts_with(directive, "include")) continue;
      std::string_view whole = rest.substr(at);
      const std::optional<Include> include = take_include(whole);
      if (!include || find(*include, file)) return true;
    }
    return false;
  }

  void add_library_header(const std::string& name) {
    text_since_ += "<" + name + ">";
    if (is_slow(name) && found_.names.insert(name).second)
      found_.text_before += std::exchange(text_since_, "");
  }

  std::vector<fs::path> folders_;
  std::set<fs::path> seen_;
  std::string text_since_;  // the last slow header
  LibraryHeaders found_;
  bool may_open_std_ = false;
};

}  // namespace

LibraryHeaders library_headers_of(const std::string& path, const Arguments& preprocessor_options) {
  std::vector<fs::path> folders;
  for (auto option = preprocessor_options.begin(); option != preprocessor_options.end(); ++option) {
    if (starts_with(*option, "-i") && *option != "-isystem") return {};  // -include, for one
    if (starts_with(*option, "-I"))
      folders.emplace_back(*option == "-I" ? *++option : option->substr(2));
  }
  IncludeWalk walk(std::move(folders));
  const bool leaves_libraries_alone = fs::is_regular_file(path) && walk.read(path);
  LibraryHeaders headers = walk.found();
  headers.tolerates_others = leaves_libraries_alone && !walk.may_open_std();
  return headers;
}

}  // namespace cudasim::compiler
