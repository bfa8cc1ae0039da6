#include "markdown.hpp"

#include "support/catch.hpp"

namespace lab::lessons {

TEST_CASE("blocks are read with their kind, file and line") {
  const auto blocks =
      read_blocks("# Title\r\n```cpp file=a.cu\r\nint x;\r\n```\r\n```sh\r\n```\r\n");
  REQUIRE(blocks.size() == 2);
  CHECK(blocks[0].kind == "cpp");
  CHECK(blocks[0].file == "a.cu");
  CHECK(blocks[0].lines == Lines{"int x;"});
  CHECK(blocks[0].line_number == 2);
  CHECK(blocks[1].kind == "sh");
}

TEST_CASE("a block that would escape the checks is refused") {
  for (const char* page : {"```cpp\n```", "```\n```", "```cuda\n```", "~~~cpp\n~~~",
                           "  ```cpp\n  ```", "```sh\n", "    indented", "<details>\n```sh\n```"}) {
    CAPTURE(page);
    CHECK_THROWS(read_blocks(page));
  }
}

TEST_CASE("a listing is whole lines, in order, with gaps only where it shows them") {
  const Lines source{"void f() {", "  a();", "", "  b();", "  c();", "}"};
  CHECK(is_excerpt(source, source));
  CHECK(is_excerpt({"a();", "", "b();"}, source));
  CHECK(is_excerpt({"a();", "// ...", "c();"}, source));
  CHECK_FALSE(is_excerpt({"a();", "c();"}, source));
  CHECK_FALSE(is_excerpt({"c();", "// ...", "a();"}, source));
  CHECK_FALSE(is_excerpt({"b();", "  c();"}, source));
  CHECK_FALSE(is_excerpt({"void f()"}, source));
  CHECK_FALSE(is_excerpt({"// ..."}, source));
}

TEST_CASE("shown output is all of the output, with gaps only where it shows them") {
  const Lines actual{"one", "two", "three"};
  CHECK(is_output(actual, actual));
  CHECK(is_output({"...", "two", "..."}, actual));
  CHECK_FALSE(is_output({"one", "two"}, actual));
  CHECK_FALSE(is_output({"two", "three"}, actual));
  CHECK_FALSE(is_output({"...", "four"}, actual));
  CHECK_FALSE(is_output({"..."}, actual));
}

TEST_CASE("a session is split into its commands and their output") {
  const Session session = read_session({"$ false", "$ echo $?", "1"});
  CHECK(session.script == "false\necho $?\n");
  CHECK(session.output == Lines{"1"});
}

TEST_CASE("an edit applies at exactly one place") {
  const Lines source{"x", "y", "x"};
  CHECK(apply_edit({" y", "-x", "+z"}, source) == Lines{"x", "y", "z"});
  CHECK_THROWS(apply_edit({"-x"}, source));
  CHECK_THROWS(apply_edit({"-w"}, source));
}

}  // namespace lab::lessons
