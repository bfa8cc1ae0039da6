#include <cuda_pipeline_primitives.h>

#include <string>

#include "half_product.cuh"
#include LAB_ANSWER

namespace check {

constexpr unsigned threads = 64;
constexpr unsigned none = ~0U;

// The first step at which a thread broke each rule.
struct Faults {
  unsigned out_of_turn = none;
  unsigned not_awaited = none;
  unsigned drained = none;
};

// A step is a chunk for each thread. A thread adds up the chunks that its mirror image has copied.
template <unsigned depth>
struct Tiles {
  static constexpr unsigned remembered = 16;

  __device__ void start(unsigned buffer, unsigned step) {
    __pipeline_memcpy_async(&ring[buffer][threadIdx.x],
                            x + (step * threads + threadIdx.x) * chunk_length, sizeof(Chunk));
    if (step != started) faults.out_of_turn = min(faults.out_of_turn, step);
    ++started;
  }

  __device__ void commit() {
    __pipeline_commit();
    started_by_group[groups++ % remembered] = started;
  }

  __device__ void wait_prior(unsigned n) {
    __pipeline_wait_prior(n);
    if (n >= groups || n >= remembered) return;
    arrived = max(arrived, started_by_group[(groups - 1 - n) % remembered]);
  }

  __device__ void use(unsigned buffer) {
    if (arrived <= used) faults.not_awaited = min(faults.not_awaited, used);
    if (used + depth <= steps && started - arrived + 2 < depth) {
      faults.drained = min(faults.drained, used);
    }
    ++used;
    for (const half2 pair : ring[buffer][threads - 1 - threadIdx.x].pairs) {
      sum += used * (__low2float(pair) + __high2float(pair));
    }
  }

  Chunk (*ring)[threads];
  const half* x;
  unsigned steps;
  unsigned started = 0;  // these three count steps
  unsigned arrived = 0;
  unsigned used = 0;
  unsigned groups = 0;
  unsigned started_by_group[remembered] = {};
  Faults faults = {};
  float sum = 0;
};

template <unsigned depth>
__global__ void sum_kernel(const half* x, unsigned steps, float* sums, Faults* faults) {
  __shared__ Chunk ring[depth][threads];
  Tiles<depth> tiles{ring, x, steps};
  run_pipeline<depth>(tiles, steps);
  sums[threads - 1 - threadIdx.x] = tiles.sum;
  faults[threadIdx.x] = tiles.faults;
}

template <unsigned depth>
void try_steps(unsigned steps) {
  harness::Trial trial("depth = %u, steps = %u", depth, steps);
  const auto x = trial.input("x", harness::exact_halves(steps * threads * chunk_length));
  const auto sums = trial.output<float>("sums", threads);
  const auto faults = trial.output<Faults>("faults", threads);

  trial.run(
      [&] { sum_kernel<depth><<<1, threads>>>(x.data(), steps, sums.data(), faults.data()); });

  for (const Faults& found : faults.read()) {
    trial.expect(
        found.out_of_turn == none, "out_of_turn",
        "Step " + std::to_string(found.out_of_turn) + " is started twice, or out of turn.");
    trial.expect(found.not_awaited == none, "not_awaited",
                 "Step " + std::to_string(found.not_awaited) + " is used before a wait covers it.");
    trial.expect(found.drained == none, "drained",
                 "While step " + std::to_string(found.drained) + " is used, fewer than " +
                     std::to_string(depth - 2) + " later steps are on their way.");
  }
  std::vector<float> expected(threads);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::size_t chunk = i / chunk_length;
    const std::size_t step = chunk / threads;
    expected[chunk % threads] += (step + 1) * __half2float(x[i]);
  }
  trial.expect_equal(sums, expected);
}

}  // namespace check

CHECK_CASE("few steps") {
  for (const unsigned steps : {0, 1, 2, 3, 4}) {
    check::try_steps<2>(steps);
    check::try_steps<3>(steps);
    check::try_steps<5>(steps);
  }
}

CHECK_CASE("several turns of the ring") {
  check::try_steps<2>(7);
  check::try_steps<3>(10);
  check::try_steps<4>(13);
  check::try_steps<5>(37);
}
