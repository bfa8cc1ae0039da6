#include "../../../01_hello/kernels.cuh"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"
#include "../support/lengths.hpp"

TEST_CASE("add is right with exactly one thread per element") {
  SKIP_WITHOUT_GPU();
  for (const unsigned block_size : awkward_block_sizes()) {
    for (const unsigned blocks : {1U, 2U, 7U}) {
      check_add<float>(std::size_t{blocks} * block_size,
                       [&](const float* a, const float* b, float* c, std::size_t) {
                         add<<<blocks, block_size>>>(a, b, c);
                       });
    }
  }
}
