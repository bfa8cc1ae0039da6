#include <cstdint>

#include "../../../07_transpose/transpose.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

namespace {

void check_huge_transpose(Shape shape) {
  if (!has_room_for(shape.size(), {2, 2})) return;
  DeviceBuffer<std::uint8_t> in(shape.size());
  fill_pattern<<<1024, 256>>>(in.data(), in.size(), period_a);
  std::vector<std::uint8_t> expected;
  expected.reserve(shape.size());
  for (std::size_t column = 0; column < shape.columns; ++column) {
    for (std::size_t row = 0; row < shape.rows; ++row) {
      expected.push_back(pattern<std::uint8_t>(row * shape.columns + column, period_a));
    }
  }
  for (const TransposeRung& rung : transpose_ladder) {
    CAPTURE(rung.name, shape.rows, shape.columns);
    GuardedOutput<std::uint8_t> out(shape.size());
    launch_transpose(rung.kernel, in.data(), out.data(), shape, 256);
    require_same(out.values(), expected);
    REQUIRE(out.guards_intact());
  }
}

}  // namespace

TEST_CASE("every rung indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  check_huge_transpose({46'349, 46'351});
}

TEST_CASE("a side may hold more than 65,535 tiles") {
  SKIP_WITHOUT_GPU();
  check_huge_transpose({9'000'011, 3});
  check_huge_transpose({3, 9'000'011});
}
