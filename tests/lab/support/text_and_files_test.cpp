#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

using namespace lab;

TEST_CASE("lines are the same with either line ending") {
  const std::vector<std::string> lines{"a", "", "b"};
  CHECK(split_lines("a\n\nb\n") == lines);
  CHECK(split_lines("a\r\n\r\nb") == lines);
  CHECK(split_lines("").empty());
}

TEST_CASE("markup stays text") {
  CHECK(escape_html("<a b=\"c\" d='é'>&") == "&lt;a b=&quot;c&quot; d=&#39;é&#39;&gt;&amp;");
}

TEST_CASE("a near name is suggested and a far one is not") {
  const std::vector<std::string> names{"doctor", "run", "04_pinned_memory"};
  CHECK(did_you_mean("docter", names) == " Did you mean 'doctor'?");
  CHECK(nearest_name("RUN", names) == "run");
  CHECK(nearest_name("pinned", names) == "04_pinned_memory");
  CHECK_FALSE(nearest_name("elephant", names));
}

TEST_CASE("a file holds the bytes last written and no draft is left") {
  const TempFolder folder;
  const fs::path file = folder.path() / "new folder/été.bin";
  const std::string bytes("a\0\r\n\xff", 5);
  write_file(file, "something longer");
  write_file(file, bytes);
  CHECK(read_file(file) == bytes);
  CHECK(std::distance(fs::directory_iterator(file.parent_path()), {}) == 1);
}

TEST_CASE("writing through a link keeps the link") {
  const TempFolder folder;
  fs::create_symlink("target", folder.path() / "link");
  write_file(folder.path() / "link", "text");
  CHECK(read_file(folder.path() / "target") == "text");
}

TEST_CASE("a failure to read or write names the path and the cause") {
  const TempFolder folder;
  CHECK_THROWS_WITH(read_file(folder.path() / "absent"), ContainsSubstring("absent: No such file"));
  CHECK_THROWS_WITH(read_file(folder.path()), ContainsSubstring("Is a directory"));
  fs::create_directory(folder.path() / "taken");
  CHECK_THROWS_WITH(write_file(folder.path() / "taken", "x"),
                    ContainsSubstring("taken: Is a directory"));
}

TEST_CASE("a temporary folder goes with all that it holds") {
  fs::path path;
  {
    const TempFolder folder;
    path = folder.path();
    write_file(path / "a/b", "c");
  }
  CHECK_FALSE(fs::exists(path));
}
