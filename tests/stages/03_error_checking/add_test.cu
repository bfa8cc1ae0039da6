#include "../../../03_error_checking/add.cuh"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

TEST_CASE("the checked add is right at every length and block size") {
  SKIP_WITHOUT_GPU();
  check_add_at_all_sizes<int>(launch_add);
}

TEST_CASE("the trip from host to host is right at every length") {
  SKIP_WITHOUT_GPU();
  for (const std::size_t n : awkward_lengths()) {
    check_vector_add<int>(n, [](const auto& a, const auto& b) { return add_on_gpu(a, b, 256); });
  }
}
