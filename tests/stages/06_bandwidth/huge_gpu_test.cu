#include <cstdint>

#include "../../../06_bandwidth/add.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("every rung indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  for (const AddRung<std::uint8_t>& rung : add_ladder<std::uint8_t>) {
    CAPTURE(rung.name);
    check_huge_add<std::uint8_t>([&](auto... vectors) { rung.launch(vectors..., 256); });
  }
}
