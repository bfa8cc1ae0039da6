// The tests' output is no terminal, so there is no colour here unless a test writes its codes.
#include "markup/typeset.hpp"

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace lab {
namespace {

Lines set_in(std::size_t width, const std::string& markdown) {
  return typeset(read_markdown(markdown), width);
}

}  // namespace

TEST_CASE("lines break between words, and a word only if it is wider than the line") {
  CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
  CHECK(wrap("  one two three", 9, 2) == Lines{"  one two", "    three"});
  CHECK(wrap("a work/long_name.cu", 12) == Lines{"a", "work/", "long_name.cu"});
  CHECK(wrap("abcdef", 4) == Lines{"abcd", "ef"});
  CHECK(wrap("a\n\nb", 1) == Lines{"a", "", "b"});
}

TEST_CASE("width is counted in columns, and a style goes on after a break") {
  CHECK(width_of("é日本e\u0301") == 6);
  CHECK(wrap("日本", 1) == Lines{"日", "本"});
  CHECK(wrap("\033[1mone two\033[0m", 3) == Lines{"\033[1mone\033[0m", "\033[1mtwo\033[0m"});
  CHECK(columns_from("ab\033[1mcd\033[0m", 1, 2) == "b\033[1mc\033[0m");
}

TEST_CASE("each kind of block is set in its own way") {
  CHECK(set_in(20, "# A title\nSome **bold**\nand `a<b>` [here](https://x.y).") ==
        Lines{"A title", "=======", "", "Some bold and `a<b>`", "here (https://x.y)."});
  CHECK(set_in(12, "- one two three\n  1. four\n- five") ==
        Lines{"- one two", "  three", "  1. four", "- five"});
  CHECK(set_in(20, "```cpp\nf(*a, *b);\n\n  g();\n```") == Lines{"  f(*a, *b);", "", "    g();"});
  CHECK(set_in(20, "> a vector<T>") == Lines{"> a vector<T>"});
}

TEST_CASE("a table wraps its cells, and becomes paragraphs where even its words do not fit") {
  const std::string table = "| Name | Count |\n|---|--:|\n| one two | 7 |\n";
  CHECK(set_in(40, table) == Lines{"Name     Count", "-------  -----", "one two      7"});
  CHECK(set_in(11, table) == Lines{"Name  Count", "----  -----", "one       7", "two"});
  CHECK(set_in(10, table) == Lines{"Name: one", "  two", "Count: 7"});
}

TEST_CASE("an author cannot send the terminal a code") {
  const std::string code = GENERATE("\033[2J", "&#27;[2J", "\u009B2J", "\x9B", "&#7;");
  for (const std::string& page : {code, "# " + code, "`" + code + "`", "```\n" + code,
                                  "[a](" + code + ")", "|" + code + "|\n|-|", "<div>" + code}) {
    const std::string shown = join(set_in(40, page), "\n");
    CHECK(shown.find_first_of("\033\x9B\a") == std::string::npos);
  }
  CHECK(plain_text("a\r\n\té\xC0\x9B\xE2") == "a\n\té\uFFFD\uFFFD\uFFFD");
  CHECK(plain_text("\xED\xA0\x80") == "\uFFFD\uFFFD\uFFFD");            // a surrogate
  CHECK(plain_text("\xF4\x90\x80\x80") == "\uFFFD\uFFFD\uFFFD\uFFFD");  // past U+10FFFF
  CHECK(plain_text(std::string("a\0\U0001F600", 6)) == "a?\U0001F600");
}

TEST_CASE("deep nesting and no room at all are survived") {
  CHECK_FALSE(set_in(1, std::string(100'000, '>') + " a").empty());
}

TEST_CASE("every task fits a narrow terminal and a wide one") {
  for (const fs::path& stage : fs::directory_iterator(LAB_SOURCE_DIR)) {
    if (!fs::is_directory(stage / "exercises")) continue;
    for (const fs::path& exercise : fs::directory_iterator(stage / "exercises")) {
      if (!fs::exists(exercise / "task.md")) continue;
      for (const std::size_t width : {40, 160}) {
        for (const std::string& line : set_in(width, read_file(exercise / "task.md"))) {
          CAPTURE(exercise, line);
          REQUIRE(width_of(line) <= width);
        }
      }
    }
  }
}

}  // namespace lab
