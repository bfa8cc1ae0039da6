#include "markdown.hpp"
#include "page.hpp"
#include "support/catch.hpp"
#include "support/text.hpp"

namespace lab::lessons {

TEST_CASE("every listing is an excerpt of the file that it names") {
  const std::vector<Block> blocks = read_blocks(page_text());
  REQUIRE_FALSE(blocks.empty());
  for (const Block& block : blocks) {
    if (block.kind != "cpp") continue;
    INFO("the listing of " << block.file << " at README.md:" << block.line_number);
    CHECK(is_excerpt(block.lines, split_lines(read_beside_page(block.file))));
  }
}

}  // namespace lab::lessons
