#include "../../../07_transpose/transpose.cuh"

#include <cstdint>
#include <random>

#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

namespace {

template <typename T>
void check_transpose(const TransposeRung& rung, Shape shape, unsigned block_size = 256,
                     std::size_t shift = 0) {
  CAPTURE(rung.name, shape.rows, shape.columns, block_size, shift);
  const std::vector<T> padded = RandomData().vector<T>(shift + shape.size());
  const DeviceBuffer<T> in = to_device(padded);
  GuardedOutput<T> out(shape.size(), shift);

  launch_transpose(rung.kernel, in.data() + shift, out.data(), shape, block_size);
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  const std::vector<T> values(padded.begin() + shift, padded.end());
  require_same(out.values(), transpose_on_cpu(values, shape), {0, 0});
  REQUIRE(out.guards_intact());
}

}  // namespace

TEST_CASE("the CPU's transpose turns rows into columns") {
  CHECK(transpose_on_cpu<int>({1, 2, 3, 4, 5, 6}, {2, 3}) == std::vector<int>{1, 4, 2, 5, 3, 6});
}

TEST_CASE("every rung is right on either side of a tile's edges") {
  SKIP_WITHOUT_GPU();
  for (const TransposeRung& rung : transpose_ladder) {
    for (const std::size_t rows : {0, 1, 31, 32, 33, 64, 65, 127, 128, 129}) {
      for (const std::size_t columns : {0, 1, 31, 32, 33, 63, 64, 65}) {
        check_transpose<float>(rung, {rows, columns});
      }
    }
  }
}

TEMPLATE_TEST_CASE("every rung is right on random shapes and shifted pointers", "", float, int,
                   uint8_t) {
  SKIP_WITHOUT_GPU();
  std::mt19937 generator(7);
  std::uniform_int_distribution<std::size_t> side(2, 300);
  for (const std::size_t shift : {0, 1, 3}) {
    const Shape shape{side(generator), side(generator)};
    for (const TransposeRung& rung : transpose_ladder)
      check_transpose<TestType>(rung, shape, 256, shift);
  }
}

TEST_CASE("the naive rung is right at every block size") {
  SKIP_WITHOUT_GPU();
  for (const unsigned block_size : awkward_block_sizes()) {
    check_transpose<float>(transpose_ladder[0], {37, 53}, block_size);
  }
}
