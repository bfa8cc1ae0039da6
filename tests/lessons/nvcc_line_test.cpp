#include <algorithm>

#include "course_copy.hpp"
#include "page.hpp"
#include "support/catch.hpp"
#include "support/text.hpp"

namespace lab::lessons {

TEST_CASE("the nvcc line builds the stage, which with no GPU says so and exits 2") {
  const Lines lines = split_lines(page_text());
  const auto line = std::find_if(lines.begin(), lines.end(), [](const std::string& text) {
    return starts_with(text, "nvcc -");
  });
  REQUIRE(line != lines.end());

  const ProcessResult result = CourseCopy().run(
      R"(export CUDA_VISIBLE_DEVICES= PATH="${NVCC%/*}:$PATH"; cd "$PAGE_FOLDER" && )" + *line);
  CHECK_THAT(result.out, ContainsSubstring("error: no usable GPU: "));
  CHECK_THAT(result.out, !ContainsSubstring("the CPU"));
  CHECK(result.exit_code == 2);
}

}  // namespace lab::lessons
