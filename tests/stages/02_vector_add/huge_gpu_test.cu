#include "../../../02_vector_add/add.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("both kernels index past 2^31") {
  SKIP_WITHOUT_GPU();
  for (const Launcher launch : {launch_guarded, launch_grid_stride}) {
    check_huge_add<int>([&](auto... vectors) { launch(vectors..., 256); });
  }
}

TEST_CASE("the grid is not one block short at 2^24 + 1") {
  SKIP_WITHOUT_GPU();
  check_add<int>(16'777'217, [](auto... vectors) { launch_guarded(vectors..., 256); });
}

TEST_CASE("byte counts pass 2^31") {
  SKIP_WITHOUT_GPU();
  check_vector_add_past_2_gib<int>(
      [](const auto& a, const auto& b) { return add_on_gpu(a, b, 256, launch_guarded); });
}
