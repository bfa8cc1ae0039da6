// Every link in a Markdown file must lead to a file of the project, and to a heading that is there.
#include <algorithm>
#include <cctype>
#include <regex>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

using namespace lab;

namespace {

std::vector<std::string> lines_outside_listings(const fs::path& page) {
  std::vector<std::string> lines;
  bool in_listing = false;
  for (const std::string& line : split_lines(read_file(page))) {
    if (starts_with(trim(line), "```")) in_listing = !in_listing;
    if (!in_listing) lines.push_back(line);
  }
  return lines;
}

// As GitHub makes them: "## Set-up, again" has the anchor "set-up-again".
std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : to_lower(trim(heading.substr(heading.find(' ') + 1)))) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
      anchor += static_cast<char>(letter);
  }
  return anchor;
}

bool has_anchor(const fs::path& page, const std::string& anchor) {
  const std::vector<std::string> lines = lines_outside_listings(page);
  return std::any_of(lines.begin(), lines.end(), [&anchor](const std::string& line) {
    return starts_with(line, "#") && anchor_of(line) == anchor;
  });
}

bool leads_somewhere(const fs::path& page, const std::string& link) {
  if (contains(link, ":")) return true;  // the web is not ours to test
  const std::size_t hash = link.find('#');
  const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
  if (!fs::exists(target)) return false;
  return hash == std::string::npos || target.extension() != ".md" ||
         has_anchor(target, link.substr(hash + 1));
}

std::vector<std::string> dead_links(const fs::path& page) {
  static const std::regex code("`[^`]*`");
  static const std::regex link(R"re((?:\]\(|^\[[^\]]+\]: +|(?:src|href)=")([^)" ]+))re");
  std::vector<std::string> dead;
  for (const std::string& line : lines_outside_listings(page)) {
    const std::string prose = std::regex_replace(line, code, "");
    for (std::sregex_iterator match(prose.begin(), prose.end(), link), end; match != end; ++match) {
      if (!leads_somewhere(page, match->str(1))) dead.push_back(match->str(1));
    }
  }
  return dead;
}

std::vector<fs::path> pages_under(const fs::path& root) {
  std::vector<fs::path> pages;
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    const std::string name = entry->path().filename();
    if (entry.depth() == 0 && (starts_with(name, "build") || name == "work" || name == ".git")) {
      entry.disable_recursion_pending();
    }
    // A template's links lead somewhere only where it is laid out.
    if (name == "templates") entry.disable_recursion_pending();
    if (ends_with(name, ".md")) pages.push_back(entry->path());
  }
  return pages;
}

}  // namespace

TEST_CASE("dead links are told from live ones") {
  const TempFolder folder;
  write_file(folder.path() / "b.md", "## The `run` command, again\n```\n# comment\n```\n");
  write_file(folder.path() / "a.md",
             "# Top\n[1](b.md) [2](b.md#the-run-command-again) [3](#top) [4](https://example.org)\n"
             "`f[0](x)` ![5](gone.svg) [6](b.md#comment) <img src=\"lost.png\">\n[7]: c.md\n");
  CHECK(dead_links(folder.path() / "a.md") ==
        std::vector<std::string>{"gone.svg", "b.md#comment", "lost.png", "c.md"});
}

TEST_CASE("no page has a dead link") {
  const std::vector<fs::path> pages = pages_under(LAB_SOURCE_DIR);
  REQUIRE_FALSE(pages.empty());
  for (const fs::path& page : pages) {
    INFO(page);
    const std::vector<std::string> dead = dead_links(page);
    CAPTURE(dead);
    CHECK(dead.empty());
  }
}
