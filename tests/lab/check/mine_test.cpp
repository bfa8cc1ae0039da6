// run --mine, on a stage of two steps.
#include "fixtures.hpp"

namespace lab::testing {
namespace {

// The stage and every answer have an inline function, a template and a kernel of the same names.
constexpr const char* helpers = R"(
#include "cuda_check.cuh"
inline int mark() { return MARK; }
template <typename T> __global__ void put(T* out, T value) { *out = value + MARK; }
__global__ void nothing() {}
)";

std::string step(const std::string& name, int mark, const std::string& place = "out") {
  return "#define MARK " + std::to_string(mark) + "\n#include \"helpers.cuh\"\nvoid " + name +
         "(int* out, bool in_stage) {\n  put<<<1, 1>>>(in_stage ? " + place +
         " : out, mark());\n}\nint main() { return 3; }\n";
}

constexpr const char* stage_main = R"(
#include <cstdio>
#define MARK 1
#include "helpers.cuh"
void first(int*, bool);
void second(int*, bool);
int main() {
  int* out = nullptr;
  cudaMallocManaged(&out, 3 * sizeof(int));
  first(out, true);
  second(out + 1, true);
  put<<<1, 1>>>(out + 2, mark());
  cudaDeviceSynchronize();
  std::printf("%d %d %d\n", out[0], out[1], out[2]);
  cudaFree(out);
}
)";

constexpr const char* check_of_step = R"(#include "harness.cuh"
void STEP(int*, bool);
CHECK_CASE("is not negative") {
  harness::Trial trial("one");
  const auto out = trial.output<int>("out", 1);
  trial.run([&] { STEP(out.data(), false); });
  trial.expect(out.read()[0] >= 0, "negative", "It is negative.");
}
)";

class CourseWithSteps : public SmallCourse {
 public:
  CourseWithSteps() {
    const fs::path stage = root() / "16_gpt2";
    write_file(stage / "main.cu", stage_main);
    write_file(stage / "helpers.cuh", helpers);
    write_file(root() / "work/helpers.cuh", helpers);
    for (const std::string name : {"first", "second"}) {
      write_file(stage / (name + ".cu"), "void " + name + "(int* out, bool) { *out = 0; }\n");
      const fs::path exercise = stage / "exercises" / name;
      fs::create_directories(exercise);
      fs::copy(root() / saxpy, exercise);
      write_file(exercise / "exercise.toml",
                 "format = 1\ntitle = 'A step'\norder = 1\nhints = ['a', 'b']\n");
      write_file(exercise / "check.cu", replace_all(check_of_step, "STEP", name));
    }
  }

  void answer(const std::string& file, const std::string& text) const {
    write_file(root() / "work" / file, text);
  }

  // With the two outputs apart.
  ProcessResult run_mine(const std::string& private_folder = "") const {
    Command how;
    how.folder = root();
    how.environment = {{"CUDA_LAB_COURSE", root()}, {"LAB_EXERCISES", private_folder}};
    return run_lab({"run", "16", "--sim", "--mine"}, how);
  }
};

}  // namespace

TEST_CASE("run --mine links answers that use the same names for different things") {
  const CourseWithSteps course;
  course.answer("first.cu", step("first", 10));
  course.answer("second.cu", step("second", 20));
  const ProcessResult result = course.run_mine();
  CHECK(result.ok());
  CHECK(result.out == "20 40 2\n");
  CHECK_THAT(result.err, ContainsSubstring("2 of the 2 steps") &&
                             ContainsSubstring("yours  first              work/first.cu\n"));
  CHECK_FALSE(fs::exists(course.root() / "work/progress.json"));
}

TEST_CASE("run --mine goes by the answer as it is now, and says why a step is ours") {
  const CourseWithSteps course;
  course.answer("first.cu", step("first", -10));
  course.answer("progress.json", R"({"format": 1, "current": "first", "exercises":
                                     {"first": {"solved": true, "hints": 0, "recent": true}}})");
  const ProcessResult result = course.run_mine();
  CHECK(result.out == "0 0 2\n");
  CHECK_THAT(result.err, ContainsSubstring("ours   first              does not pass") &&
                             ContainsSubstring("ours   second             not started"));
}

TEST_CASE("under --mine a finding names the student's line, beside a private namesake too") {
  const CourseWithSteps course;
  const fs::path namesake = course.root() / "private/16_gpt2/exercises/first";
  fs::create_directories(namesake);
  fs::copy(course.root() / saxpy, namesake);
  course.answer("first.cu", solution_of(saxpy));
  course.answer("16_gpt2/helpers.cuh", helpers);
  course.answer("16_gpt2/first.cu", step("first", 10, "out + 3"));
  const ProcessResult result = course.run_mine(course.root() / "private");
  CHECK(result.exit_code == 1);
  CHECK_THAT(result.err, ContainsSubstring("1 of the 2 steps") &&
                             ContainsSubstring("work/16_gpt2/helpers.cuh:4: error: out-of-bounds"));
}

TEST_CASE("run --mine with nothing to replace gets one line") {
  const SmallCourse course;
  write_file(course.root() / "02_vector_add/main.cu", "");
  using Words = std::vector<std::string>;
  const ProcessResult result = course.lab(
      GENERATE(Words{"run", "--mine"}, Words{"run", "02", "--mine"},
               Words{"profile", "02", "--mine"}, Words{"run", "02_vector_add/main.cu", "--mine"}));
  CHECK(result.exit_code == 2);
  CHECK(starts_with(result.out, "error: --mine "));
  CHECK(split_lines(result.out).size() == 1);
}

TEST_CASE("run --mine is completed") {
  CHECK(run_lab({"complete", "--", "run", "16", "--m"}).out == "--mine\n");
}

}  // namespace lab::testing
