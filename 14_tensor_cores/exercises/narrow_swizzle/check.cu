#include <string>

#include "half_product.cuh"
#include "half_tiles.cuh"
#include LAB_ANSWER

namespace check {

constexpr unsigned side = 32;
constexpr unsigned across = side / chunk_length;
constexpr unsigned chunks = side * across;  // and the threads of a block

struct alignas(128) Tile {
  static constexpr unsigned rows = side;
  static constexpr unsigned columns = side;
  half cells[side * side];

  __device__ half* at(unsigned row, unsigned column) {
    return &cells[place_of(row, column / chunk_length) * chunk_length];
  }
};

__global__ void list_places(unsigned* places) {
  places[threadIdx.x] = place_of(threadIdx.x / across, threadIdx.x % across);
}

// One block, in which each warp has a square of c.
__global__ void multiply_kernel(const half* a, const half* b, float* c, unsigned k) {
  __shared__ Tile a_tile;
  __shared__ Tile b_tile;
  const unsigned top = threadIdx.x / warp_size / 2 * square_side;
  const unsigned left = threadIdx.x / warp_size % 2 * square_side;
  Accumulator sums = {};
  for (unsigned first = 0; first < k; first += side) {
    copy_tile<chunks>(a_tile, HalfMatrix{a, k, side, k}.from(0, first));
    copy_tile<chunks>(b_tile, HalfMatrix{b, k, side, k}.from(0, first));
    __syncthreads();
    for (unsigned i = 0; i < side; i += square_side) {
      multiply_add(sums, load_a(a_tile, top, i), load_b(b_tile, left, i));
    }
    __syncthreads();
  }
  for (unsigned pair = 0; pair < 4; ++pair) {
    float* cell = c + (top + row_of_pair(pair)) * side + left + column_of_pair(pair);
    *reinterpret_cast<float2*>(cell) = sums.pairs[pair];
  }
}

std::string call_for(unsigned i) {
  return "place_of(" + std::to_string(i / across) + ", " + std::to_string(i % across) + ")";
}

void try_places() {
  harness::Trial trial("every chunk of a tile");
  const auto places = trial.output<unsigned>("places", chunks);

  trial.run([&] { list_places<<<1, chunks>>>(places.data()); });

  std::vector<std::string> owners(chunks);
  const std::vector<unsigned> found = places.read();
  for (unsigned i = 0; i < chunks; ++i) {
    const std::string fact = call_for(i) + " is " + std::to_string(found[i]);
    trial.expect(found[i] < chunks, "outside_tile", fact + ", but the last place is 127.");
    std::string& owner = owners[found[i]];
    trial.expect(owner.empty(), "place_taken", fact + ", and so is " + owner + ".");
    owner = call_for(i);
  }
}

void try_product(unsigned k, bool count_stores) {
  harness::Trial trial("m = n = %u, k = %u", side, k);
  const auto a = trial.input("a", harness::exact_halves(side * k));
  const auto b = trial.input("b", harness::exact_halves(side * k));
  const auto c = trial.output<float>("c", side * side, harness::Layout().columns(side));

  trial.run([&] { multiply_kernel<<<1, chunks>>>(a.data(), b.data(), c.data(), k); });

  trial.expect_equal(c, harness::row_products(a.initial(), b.initial(), side, side, k));
  trial.expect_at_most("shared_load_conflicts", 0);
  if (count_stores) trial.expect_at_most("shared_store_conflicts", 0);
}

}  // namespace check

CHECK_CASE("no conflicts in the loads") {
  check::try_places();
  check::try_product(32, false);
}

CHECK_CASE("none in the stores either") {
  check::try_places();
  check::try_product(64, true);
}
