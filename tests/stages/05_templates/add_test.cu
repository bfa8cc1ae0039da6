#include <cstdint>

#include "../../../05_templates/add.cuh"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

TEMPLATE_TEST_CASE("the kernel is right at every length and block size", "", int, float, double,
                   uint8_t) {
  SKIP_WITHOUT_GPU();
  check_add_at_all_sizes<TestType>(launch_add<TestType>);
}

TEMPLATE_TEST_CASE("the trip from host to host is right at every length", "", int, float, double,
                   uint8_t) {
  SKIP_WITHOUT_GPU();
  for (const std::size_t n : awkward_lengths()) {
    check_vector_add<TestType>(n,
                               [](const auto& a, const auto& b) { return add_on_gpu(a, b, 256); });
  }
}

TEST_CASE("a sum of bytes wraps round") {
  SKIP_WITHOUT_GPU();
  CHECK(add_on_gpu<std::uint8_t>({200}, {100}, 32) == std::vector<std::uint8_t>{44});
}
