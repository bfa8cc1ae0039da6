#include "half_product.cuh"
#include "half_tiles.cuh"
#include "softmax_reference.cuh"
#include LAB_ANSWER

namespace check {

constexpr unsigned width = square_side;
using Tile = PlainTile<square_side, width>;

__device__ void hide_later_keys(Accumulator& scores) {
  for (unsigned pair = 0; pair < 4; ++pair) {
    if (column_of_pair(pair) > row_of_pair(pair)) scores.pairs[pair].x = -INFINITY;
    if (column_of_pair(pair) + 1 > row_of_pair(pair)) scores.pairs[pair].y = -INFINITY;
  }
}

// A block of one warp for each 16 queries. `states` gets each lane's largest for its two rows.
__global__ void attention_kernel(const half* q, const half* k, const half* v, float* out,
                                 float* states) {
  __shared__ Tile q_tile;
  __shared__ Tile k_tile;
  __shared__ Tile v_tile;
  const auto fill = [](Tile& tile, const half* matrix, unsigned row) {
    copy_tile<warp_size>(tile, HalfMatrix{matrix + row * width, width, square_side, width});
  };
  const unsigned top = blockIdx.x * square_side;
  fill(q_tile, q, top);

  float largest[2] = {-INFINITY, -INFINITY};
  float sum[2] = {};
  Accumulator mixed = {};
  for (unsigned first = 0; first <= top; first += square_side) {
    fill(k_tile, k, first);
    fill(v_tile, v, first);
    __syncthreads();
    Accumulator scores = {};
    multiply_add(scores, load_a(q_tile, 0, 0), load_b(k_tile, 0, 0));
    if (first == top) hide_later_keys(scores);
    weigh_scores(scores, largest, sum, mixed);
    multiply_add(mixed, as_fragment(scores), load_b_transposed(v_tile, 0, 0));
    __syncthreads();
  }

  for (unsigned pair = 0; pair < 4; ++pair) {
    const unsigned row = top + row_of_pair(pair);
    float* cells = out + row * width + column_of_pair(pair);
    cells[0] = mixed.pairs[pair].x / sum[pair % 2];
    cells[1] = mixed.pairs[pair].y / sum[pair % 2];
    states[row * 4 + threadIdx.x % 4] = largest[pair % 2];
  }
}

// The first columns of q and k add `offset` to every score, and `slope` more for each later key.
void try_length(unsigned length, float offset, float slope = 0) {
  harness::Trial trial("length = %u, scores around %g + %g * key", length, offset, slope);
  std::vector<float> queries = harness::exact_fractions(length * width);
  std::vector<float> keys = harness::exact_fractions(length * width);
  for (unsigned row = 0; row < length; ++row) {
    queries[row * width] = 1;
    keys[row * width] = offset + slope * row;
  }
  const std::vector<float> values = harness::exact_fractions(length * width);
  const auto q = trial.input("q", to_halves(queries));
  const auto k = trial.input("k", to_halves(keys));
  const auto v = trial.input("v", to_halves(values));
  const auto out = trial.output<float>("out", length * width, harness::Layout().columns(width));
  const auto largest = trial.output<float>("largest", length * 4, harness::Layout().columns(4));

  const unsigned blocks = length / square_side;
  trial.run([&] {
    attention_kernel<<<blocks, warp_size>>>(q.data(), k.data(), v.data(), out.data(),
                                            largest.data());
  });

  const std::vector<float> scores =
      harness::row_products(q.initial(), k.initial(), length, length, width);
  const std::vector<float> found = largest.read();
  for (unsigned i = 0; i < found.size(); ++i) {
    const unsigned query = i / 4;
    const float* row = &scores[query * length];
    const std::string name = "At the end, largest for query " + std::to_string(query) +
                             " in lane " + std::to_string(query % 8 * 4 + i % 4);
    trial.expect_near(name.c_str(), found[i], harness::largest_of({row, row + query + 1}));
  }
  trial.expect_near(out, harness::attention_of(queries, keys, values, width, 1, length), 3e-3);
  const unsigned calls = blocks * (blocks + 1) / 2;
  trial.expect_at_most("shared_store_requests", blocks + 2 * calls);  // those that fill the tiles
}

}  // namespace check

CHECK_CASE("one square") {
  check::try_length(16, 0);
  check::try_length(16, -500);
}

CHECK_CASE("many squares") {
  check::try_length(32, 0);
  check::try_length(48, 500, -8);
  check::try_length(64, -500, 0.25F);
}
