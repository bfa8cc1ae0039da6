#include "../../../03_error_checking/add.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("the kernel indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  check_huge_add<int>([](auto... vectors) { launch_add(vectors..., 256); });
}

TEST_CASE("byte counts pass 2^31") {
  SKIP_WITHOUT_GPU();
  check_vector_add_past_2_gib<int>(
      [](const auto& a, const auto& b) { return add_on_gpu(a, b, 256); });
}
