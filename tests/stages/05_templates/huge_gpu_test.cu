#include <cstdint>

#include "../../../05_templates/add.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("the kernel indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  check_huge_add<std::uint8_t>([](auto... vectors) { launch_add(vectors..., 256); });
}

TEST_CASE("byte counts pass 2^31") {
  SKIP_WITHOUT_GPU();
  check_vector_add_past_2_gib<float>(
      [](const auto& a, const auto& b) { return add_on_gpu(a, b, 256); });
}
