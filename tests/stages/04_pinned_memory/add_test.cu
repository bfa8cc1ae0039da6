#include "../../../04_pinned_memory/add.cuh"
#include "../../../04_pinned_memory/memory.cuh"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

namespace {

// Checks a route that copies pinned vectors through the device, with guards on both sides.
void check_copying_route(void (*route)(Vectors host, Vectors device, unsigned block_size)) {
  check_add_at_all_sizes<float, PinnedMemory>(
      [&](float* a, float* b, float* c, std::size_t n, unsigned block_size) {
        GuardedOutput<float> device_a(n);
        GuardedOutput<float> device_b(n);
        GuardedOutput<float> device_c(n);
        route({a, b, c, n}, {device_a.data(), device_b.data(), device_c.data(), n}, block_size);
        // Read on the host and at once: the route itself must have waited.
        require_same(std::vector<float>(c, c + n), reference_sums(a, b, n));
        REQUIRE(device_a.guards_intact());
        REQUIRE(device_b.guards_intact());
        REQUIRE(device_c.guards_intact());
      });
}

}  // namespace

TEST_CASE("the pageable route is right at every length") {
  SKIP_WITHOUT_GPU();
  for (const std::size_t n : awkward_lengths()) {
    check_vector_add<float>(n, [&](std::vector<float> a, std::vector<float> b) {
      std::vector<float> c(n);
      const Vectors device = allocate_device(n);
      add_in_steps({a.data(), b.data(), c.data(), n}, device, 256);
      free_device(device);
      return c;
    });
  }
}

TEST_CASE("the pinned route is right at every length and block size") {
  SKIP_WITHOUT_GPU();
  check_copying_route(add_in_steps);
}

TEST_CASE("the overlapped route is right at every length and block size") {
  SKIP_WITHOUT_GPU();
  check_copying_route(add_overlapped);
}

TEST_CASE("the mapped route is right at every length and block size") {
  SKIP_WITHOUT_GPU();
  check_add_at_all_sizes<float, PinnedMemory>(
      [](float* a, float* b, float* c, std::size_t n, unsigned block_size) {
        add_mapped({a, b, c, n}, block_size);
        require_same(std::vector<float>(c, c + n), reference_sums(a, b, n));
      });
}
