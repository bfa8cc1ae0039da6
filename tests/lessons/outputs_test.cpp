#include <optional>

#include "course_copy.hpp"
#include "markdown.hpp"
#include "page.hpp"
#include "support/catch.hpp"
#include "support/text.hpp"

namespace lab::lessons {
namespace {

void check_session(const Block& console, const CourseCopy& course) {
  const Session session = read_session(console.lines);
  const std::string actual = course.run(session.script).out;
  INFO("README.md:" << console.line_number << ": the real output of\n"
                    << session.script << "is\n"
                    << actual);
  CHECK(is_output(session.output, split_lines(actual)));
}

}  // namespace

TEST_CASE("every shown output is what its command prints, after the edits shown before it") {
  const CourseCopy untouched;
  std::optional<CourseCopy> edited;
  for (const Block& block : read_blocks(page_text())) {
    if (block.kind == "diff") {
      if (!edited) edited.emplace();
      edited->edit(page_folder() / block.file, block.lines);
    } else if (block.kind == "console") {
      check_session(block, edited ? *edited : untouched);
      edited.reset();
    }
  }
  INFO("an edit must be followed by the run that shows its effect");
  CHECK_FALSE(edited.has_value());
}

}  // namespace lab::lessons
