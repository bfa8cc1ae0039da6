#include "compiler/library_headers.hpp"

#include <set>
#include <string>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace {

using HeaderNames = std::set<std::string>;

struct IncludingFile {
  [[nodiscard]] HeaderNames headers_of(const std::string& text,
                                       const cudasim::compiler::Arguments& options = {}) const {
    lab::write_file(folder / "main.cu", text);
    return cudasim::compiler::library_headers_of(folder / "main.cu", options).names;
  }

  lab::TempFolder temporary;
  std::filesystem::path folder = temporary.path();
};

}  // namespace

TEST_CASE_METHOD(IncludingFile, "slow headers are found through a program's own") {
  lab::write_file(folder / "a.cuh",
                  "#pragma once\r\n#include <map>\r\n#include \"a.cuh\"\r\nint a;");
  lab::write_file(folder / "common/b.cuh", "/* B. */ #include <random>\n");
  const std::string text = "#include <cstdio>\n#include \"a.cuh\"  // A.\n#include <b.cuh>\n";
  CHECK(headers_of(text) == HeaderNames{"map"});
  CHECK(headers_of(text, {"-I", folder / "common"}) == HeaderNames{"map", "random"});
}

TEST_CASE_METHOD(IncludingFile, "a header that may not be included, or not as usual, is left out") {
  lab::write_file(folder / "settings.h", "#define _GLIBCXX_DEBUG\n");
  const std::string before = GENERATE("#if 0\n", "// \\\n", "/*\n", "/*/\n", "#define N 1\n",
                                      "#include NAME\n", "#include \"settings.h\"\n");
  CAPTURE(before);
  CHECK(headers_of("#include <map>\n" + before + "#include <vector>\n") == HeaderNames{"map"});
}

TEST_CASE_METHOD(IncludingFile, "nothing is read ahead of a header that an option includes") {
  CHECK(headers_of("#include <map>\n", {"-include", "settings.h"}).empty());
}

TEST_CASE_METHOD(IncludingFile,
                 "other headers are kept from a file whose meaning they could change") {
  const auto tolerates_others = [&](const std::string& header) {
    lab::write_file(folder / "a.h", header);
    lab::write_file(folder / "main.cu", "#include <map>\n#include \"a.h\"\n");
    return cudasim::compiler::library_headers_of(folder / "main.cu", {}).tolerates_others;
  };
  CHECK(tolerates_others("int a;\n"));
  CHECK_FALSE(tolerates_others("using namespace std;\n"));
  CHECK_FALSE(tolerates_others("#define _GLIBCXX_DEBUG\n"));

  lab::write_file(folder / "late.h", "using namespace std;\n");
  CHECK(tolerates_others("#if 1\n#include <set>\n#endif\n"));
  CHECK_FALSE(tolerates_others("int a;\n#include \"late.h\"\n"));
  CHECK_FALSE(tolerates_others("#  include \"late.h\"\n"));
  CHECK_FALSE(tolerates_others("#include LATE\n"));
}
