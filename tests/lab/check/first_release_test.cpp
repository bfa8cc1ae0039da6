// The files in release-1 are as the first release wrote them, and must never be edited.
// .ci/promises tries all else of that release's.
#include <nlohmann/json.hpp>

#include "fixtures.hpp"

namespace lab::testing {
namespace {

const fs::path first_release_files = LAB_SOURCE_DIR "/tests/lab/check/release-1";

// Its student has solved return_the_error, and then started saxpy and seen two hints.
struct CourseInUse : SmallCourse {
  CourseInUse() { fs::copy(first_release_files / "student", root() / "work"); }
};

}  // namespace

TEST_CASE_METHOD(CourseInUse, "list --json keeps the first release's keys and values") {
  const auto then = nlohmann::json::parse(read_file(first_release_files / "list.json"));
  const auto now = nlohmann::json::parse(lab({"list", "--json"}).out);
  REQUIRE(now.size() == then.size());
  for (std::size_t i = 0; i < then.size(); ++i) {
    for (const auto& entry : then[i].items()) {
      INFO(entry.key());
      REQUIRE(now[i].contains(entry.key()));
      // An exercise may gain cases, or a better title.
      if (entry.key() != "cases" && entry.key() != "title")
        CHECK(now[i][entry.key()].dump() == entry.value().dump());
    }
  }
}

TEST_CASE_METHOD(CourseInUse, "a student of the first release goes on where they stopped") {
  CHECK_THAT(lab({"hint"}).out, ContainsSubstring("Hint 3 of 3 for saxpy"));
  CHECK_THAT(lab({"list"}).out, ContainsSubstring("solved   return_the_error"));
  CHECK(lab({"check", "return_the_error", "--sim"}).ok());
  for (const char* answer : {"saxpy.cu", "return_the_error.cu"})
    CHECK(read_file(root() / "work" / answer) ==
          read_file(first_release_files / "student" / answer));
}

TEST_CASE("an exercise that the first release's `new` made is still proved") {
  Command how;
  how.environment["LAB_EXERCISES"] = first_release_files / "private";
  const ProcessResult result = SmallCourse().lab({"prove", "square"}, how);
  INFO(result.out);
  CHECK(result.ok());
}

}  // namespace lab::testing
