// Sees only the declaration, so it links only if array_add.cu has the instantiations.
#include <array>
#include <cstdint>

#include "../../../05_templates/array_add.hpp"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

namespace {

template <typename T, std::size_t N>
void check_arrays() {
  RandomData random;
  std::array<T, N> a{};
  std::array<T, N> b{};
  random.fill(a.data(), N);
  random.fill(b.data(), N);
  const std::array<T, N> c = add_arrays(a, b);
  require_same(std::vector<T>(c.begin(), c.end()), reference_sums(a.data(), b.data(), N));
}

}  // namespace

TEST_CASE("every instantiation of add_arrays is right") {
  SKIP_WITHOUT_GPU();
  check_arrays<int, 5>();
  check_arrays<float, 300>();
  check_arrays<double, 300>();
  check_arrays<std::uint8_t, 3>();
}
