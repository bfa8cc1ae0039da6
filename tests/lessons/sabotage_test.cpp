// A stage's own check is worth something only if a wrong kernel fails it.
#include <cstdlib>
#include <regex>
#include <set>
#include <string>
#include <vector>

#include "course_copy.hpp"
#include "support/catch.hpp"
#include "support/text.hpp"

namespace lab::lessons {
namespace {

// A slip that the simulator cannot find, so that only the comparison with the CPU is left to.
struct Sabotage {
  std::string file;
  std::string right;  // its first occurrence is replaced
  std::string wrong;
  std::string arguments = {};
  std::string complaint = ": element 0 is ";

  [[nodiscard]] std::string stage() const { return fs::path(file).parent_path(); }
};

const std::vector<Sabotage> sabotages = {
    // Adding a to itself would pass on constant inputs, or on a and b from the same seed.
    {"01_hello/kernels.cuh", "a[i] + b[i];", "a[i] + a[i];"},
    {"02_vector_add/add.cuh", "sum_of(a[i], b[i]);", "sum_of(a[i], a[i]);"},
    {"03_error_checking/add.cuh", "sum_of(a[i], b[i]);", "sum_of(a[i], a[i]);"},
    {"04_pinned_memory/add.cuh", "a[i] + b[i];", "a[i] + a[i];"},
    {"05_templates/add.cuh", "sum_of(a[i], b[i]);", "sum_of(a[i], a[i]);"},
    {"06_bandwidth/add.cuh", "a[i] + b[i];", "a[i] + a[i];", "--length 100"},
    {"07_transpose/kernels.cuh", "out[column * shape.rows + row] = in[i]", "out[i] = in[i]",
     "--rows 5 --columns 7", ": element 1 is "},
    {"08_reduction/kernels.cuh", "half > 0; half /= 2", "half > 1; half /= 2",
     "--only sum_tree --length 100", "but the CPU has"},
    {"09_occupancy/copy.cuh", "out[i] = in[i];", "out[i] = in[0];", "--only latency --length 100",
     ": element 1 is "},
    {"10_stencil/kernels.cuh", "row[clamp_index(x + i - radius, width)]",
     "row[clamp_index(x + i, width)]", "--only filter_naive --width 16 --height 12", ": element "},
    {"11_scan/block_scans.cuh", "me >= distance ?", "me > distance ?",
     "--only scan_kogge_stone --length 100", ": element 1 is "},
    {"12_sort/one_bit.cuh", "= key;", "= key | 1;", "--only sort_one_bit --length 50",
     ": element "},
    {"13_matmul/one_element.cuh", "k = 0; k < size.k;", "k = 1; k < size.k;",
     "--only matmul_naive --m 5 --n 6 --k 7", ": c[0][0] is "},
    {"14_tensor_cores/mma.cuh", "fragments.a[i], fragments.b[j]", "fragments.a[j], fragments.b[i]",
     "--only matmul_mma --m 24 --n 24 --k 16", ": element "},
    {"15_attention/softmax.cuh", "sum += expf(x[i] - largest);", "sum += expf(x[i]);",
     "--only softmax_passes --rows 2 --columns 40"},
    {"16_gpt2/gelu.cuh", "0.5f * x * (1 + tanhf(", "0.5f * x * (1 - tanhf(",
     "--only gpt2_separate --tokens 1", ": element "},
};

}  // namespace

TEST_CASE("every stage has a sabotage") {
  std::set<std::string> stages, sabotaged;
  for (const fs::directory_entry& entry : fs::directory_iterator(LAB_SOURCE_DIR)) {
    const std::string name = entry.path().filename();
    if (std::regex_match(name, std::regex(R"(\d\d_.*)"))) stages.insert(name);
  }
  for (const Sabotage& sabotage : sabotages) sabotaged.insert(sabotage.stage());
  CHECK(sabotaged == stages);
}

TEST_CASE("a stage with a wrong kernel says where it differs from the CPU, and exits 1") {
  const Sabotage sabotage = GENERATE(from_range(sabotages));
  const char* left_out = std::getenv("STAGES_LEFT_OUT");
  if (left_out != nullptr && contains(left_out, sabotage.stage())) return;
  INFO(sabotage.file);

  const CourseCopy course;
  const fs::path file = course.root() / sabotage.file;
  std::string source = read_file(file);
  REQUIRE_THAT(source, ContainsSubstring(sabotage.right));
  write_file(file,
             source.replace(source.find(sabotage.right), sabotage.right.size(), sabotage.wrong));

  const ProcessResult result =
      course.run("./lab run --sim " + sabotage.stage() + " -- " + sabotage.arguments);
  CHECK_THAT(result.out, ContainsSubstring(sabotage.complaint) && !ContainsSubstring("error: "));
  CHECK(result.exit_code == 1);
}

}  // namespace lab::lessons
