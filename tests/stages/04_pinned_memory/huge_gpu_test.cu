#include "../../../04_pinned_memory/add.cuh"
#include "../../../04_pinned_memory/memory.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("the kernel indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  check_huge_add<float>([](auto... vectors) { launch_add(Vectors{vectors...}, 256); });
}

TEST_CASE("byte counts pass 2^31") {
  SKIP_WITHOUT_GPU();
  check_vector_add_past_2_gib<float>([](std::vector<float>& a, std::vector<float>& b) {
    std::vector<float> c(a.size());
    const Vectors device = allocate_device(c.size());
    add_in_steps({a.data(), b.data(), c.data(), c.size()}, device, 256);
    free_device(device);
    return c;
  });
}
