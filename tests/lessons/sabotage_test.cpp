// A stage's own check is worth something only if a wrong kernel fails it.
#include <string>

#include "course_copy.hpp"
#include "support/catch.hpp"

namespace lab::lessons {

// Adding a to itself would also pass on constant inputs, or on a and b from the same seed.
TEST_CASE("a stage whose kernel adds a to a names the wrong element and exits 1") {
  const auto [file, line] = GENERATE(table<fs::path, std::string>({
      {"01_hello/kernels.cuh", "  c[i] = a[i] + b[i];"},
      {"02_vector_add/add.cuh", "  if (i < n) c[i] = sum_of(a[i], b[i]);"},
      {"03_error_checking/add.cuh", "  if (i < n) c[i] = sum_of(a[i], b[i]);"},
      {"04_pinned_memory/add.cuh", "  if (i < n) c[i] = a[i] + b[i];"},
      {"05_templates/add.cuh", "  if (i < n) c[i] = sum_of(a[i], b[i]);"},
  }));
  std::string wrong = line;
  wrong[wrong.find("b[i]")] = 'a';

  const CourseCopy course;
  course.edit(file, {"-" + line, "+" + wrong});
  const ProcessResult result =
      course.run("./lab run --sim --no-checks " + file.parent_path().string());
  INFO(file);
  CHECK_THAT(result.out, ContainsSubstring(": element 0 is "));
  CHECK(result.exit_code == 1);
}

}  // namespace lab::lessons
