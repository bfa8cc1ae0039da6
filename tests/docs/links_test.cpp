// Every link in a Markdown file must lead to a file of the project, and to a heading that is there.
#include <algorithm>
#include <cctype>
#include <regex>

#include "markup/markdown.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

using namespace lab;

namespace {

using Kind = MarkdownNode::Kind;

// As GitHub makes them: "Set-up, again" has the anchor "set-up-again".
std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : to_lower(heading)) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
      anchor += static_cast<char>(letter);
  }
  return anchor;
}

bool has_anchor(const fs::path& page, const std::string& anchor) {
  const MarkdownNode document = read_markdown(read_file(page));
  const auto headings = document.all(Kind::heading);
  return std::any_of(headings.begin(), headings.end(), [&anchor](const MarkdownNode* heading) {
    return anchor_of(heading->words()) == anchor;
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

void add_links(const MarkdownNode& node, std::vector<std::string>& links) {
  if (node.kind == Kind::link || node.kind == Kind::image) links.push_back(node.target);
  if (node.kind == Kind::html || node.kind == Kind::html_block) {
    static const std::regex attribute(R"re((?:src|href)="([^"]+))re");
    links.insert(links.end(),
                 std::sregex_token_iterator(node.text.begin(), node.text.end(), attribute, 1), {});
  }
  for (const MarkdownNode& child : node.children) add_links(child, links);
}

std::vector<std::string> dead_links(const fs::path& page) {
  std::vector<std::string> links;
  add_links(read_markdown(read_file(page)), links);
  std::vector<std::string> dead;
  for (const std::string& link : links) {
    if (!leads_somewhere(page, link)) dead.push_back(link);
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
  write_file(
      folder.path() / "a.md",
      "# Top\n[1](b.md) [2](b.md#the-run-command-again) [3](#top) [4](https://example.org)\n"
      "`f[0](x)` ![5](gone.svg) [6](b.md#comment) <img src=\"lost.png\"> [7]\n\n[7]: c.md\n");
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
