#include <array>
#include <cmath>
#include <variant>

#include "../../../15_attention/ladder.cuh"
#include "../../../15_attention/test_heads.cuh"
#include "../../../15_attention/test_rows.cuh"
#include "../support/gpu.cuh"
#include "../support/guarded.cuh"

namespace {

// Calls visit(kernel) for each rung of this job that the card can run.
template <typename Job, typename Visit>
void for_rungs_of(Visit visit) {
  for (const Rung& rung : attention_ladder) {
    const Job* kernel = std::get_if<Job>(&rung.kernel);
    CAPTURE(rung.name);
    if (kernel != nullptr && can_run(rung.name, rung.least_capability)) visit(*kernel);
  }
}

void require_near(const std::vector<float>& actual, const std::vector<float>& expected,
                  Tolerance tolerance) {
  REQUIRE(actual.size() == expected.size());
  REQUIRE(check_result("test", actual.data(), expected.data(), actual.size(), tolerance));
}

template <typename Job>
void check_rows(TestRows& test) {
  const std::vector<float> expected = test.expected<Job>();
  for_rungs_of<Job>([&](Job kernel) {
    test.poison();
    test.run(kernel);
    require_near(test.actual(), expected, test.tolerance<Job>());
  });
}

void check_rows(unsigned rows, unsigned columns) {
  CAPTURE(rows, columns);
  TestRows test(rows, columns);
  check_rows<Softmax>(test);
  check_rows<LayerNorm>(test);
  check_rows<AddNorm>(test);
}

void check_heads(unsigned count, unsigned length, unsigned width, float sharpness = 8) {
  CAPTURE(count, length, width, sharpness);
  TestHeads test(count, length, width, sharpness);
  const std::vector<float> expected = test.expected();
  DeviceBuffer<float> scores(std::size_t{length} * length);
  for_rungs_of<Attention>([&](Attention kernel) {
    test.poison();
    launch_attention(kernel, test.on_gpu(), scores.data());
    require_near(test.actual(), expected, TestHeads::tolerance);
  });
}

}  // namespace

TEST_CASE("the references give what a calculator does") {
  CHECK(std::abs(softmax_on_cpu({1000, 1000 + std::log(3.0)})[1] - 0.75) < 1e-12);
  CHECK(std::abs(norm_on_cpu({10, 30}, {1, 2}, {0, 5})[1] - 7) < 1e-6);
  const float query[] = {2 * std::log(3.0f), 0, 0, 0};
  const float keys[] = {0, 0, 0, 0, 1, 0, 0, 0};
  const float values[] = {4, 0, 0, 0, 8, 0, 0, 0};
  CHECK(std::abs(attention_on_cpu(query, keys, values, 2, 4)[0] - 7) < 1e-6);
}

TEST_CASE("softmax and layer norm are right for rows of any length, with wide loads and without") {
  SKIP_WITHOUT_GPU();
  for (const unsigned columns : {0, 1, 2, 4, 31, 512, 513, 1028}) check_rows(3, columns);
  check_rows(0, 5);
}

TEST_CASE("they are right for the longest row that a block holds, and for a longer one") {
  SKIP_WITHOUT_GPU();
  check_rows(2, longest_held_row);
  check_rows(2, longest_held_row + 1);
}

TEST_CASE("a softmax gives masked values nothing, in place and misaligned too") {
  SKIP_WITHOUT_GPU();
  std::vector<float> row(600, -INFINITY);
  std::vector<float> expected(row.size(), 0);
  row[300] = row[599] = -5000;
  expected[300] = expected[599] = 0.5f;
  for (const std::size_t shift : {0, 1}) {
    for_rungs_of<Softmax>([&](Softmax kernel) {
      GuardedOutput<float> data(row.size(), shift);
      CUDA_CHECK(
          cudaMemcpy(data.data(), row.data(), row.size() * sizeof(float), cudaMemcpyDefault));
      launch_softmax(kernel, data.data(), data.data(), 1, row.size());
      CHECK(data.values() == expected);
      CHECK(data.guards_intact());
    });
  }
}

TEST_CASE("the layer norm of a constant row is the bias") {
  SKIP_WITHOUT_GPU();
  const std::vector<float> bias = RandomData().vector<float>(64);
  const DeviceBuffer<float> row = to_device(std::vector<float>(bias.size(), 3000));
  const DeviceBuffer<float> parts = to_device(bias);
  for_rungs_of<LayerNorm>([&](LayerNorm kernel) {
    DeviceBuffer<float> out(row.size());
    launch_norm(kernel, row.data(), {parts.data(), parts.data()}, out.data(), 1, row.size());
    CHECK(to_host(out) == bias);
  });
}

TEST_CASE("attention is right for any length, at both widths") {
  SKIP_WITHOUT_GPU();
  for (const unsigned width : {64, 128}) {
    check_heads(3, 1, width);
    check_heads(2, 17, width);
    check_heads(1, 131, width);
  }
  check_heads(0, 5, 64);
  check_heads(2, 0, 64);
}

TEST_CASE("attention is right where all keys count, and where exp of a score would overflow") {
  SKIP_WITHOUT_GPU();
  check_heads(1, 70, 128, 0.1f);
  check_heads(1, 70, 128, 200);
}

TEST_CASE("attention is right for many heads of many tiles") {
  SKIP_WITHOUT_GPU();
  const bool is_slow = is_simulator(require_gpu());
  for (const unsigned width : {64, 128})
    is_slow ? check_heads(5, 9, width) : check_heads(37, 1500, width);
}
