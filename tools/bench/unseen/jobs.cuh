// What the programs of this folder share. Their kernels test the profiler's model, which was made
// without them. So never fit it to one, nor drop one because it is estimated badly.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <functional>
#include <vector>

#include "../../../common/arguments.hpp"
#include "../../../common/buffer.cuh"
#include "../../../common/compare.hpp"
#include "../../../common/device.cuh"
#include "../../../common/grid.cuh"
#include "../../../common/measure.cuh"
#include "../../../common/random.hpp"
#include "../../../common/rounding.hpp"
#include "../../../common/warp.cuh"

// The sizes are fixed, and fill whole blocks. So a kernel has a guard only where its job has edges.
constexpr int block_size = 256;
constexpr Tolerance exactly{0, 0};

__device__ inline int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Every lane gets the sum.
__device__ inline float warp_sum(float value) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    value += __shfl_xor_sync(all_lanes, value, distance);
  }
  return value;
}

template <typename T>
std::vector<T> transposed(const std::vector<T>& matrix, int rows, int columns) {
  std::vector<T> result(matrix.size());
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      result[column * rows + row] = matrix[row * columns + column];
    }
  }
  return result;
}

// One way to do a job, in one launch.
struct Variant {
  const char* kernel;
  std::function<void()> launch;
};

class Jobs {
 public:
  Jobs(int argc, char** argv) {
    const Option timed{"--timed", "0 launches each kernel just once, as a profiler needs"};
    const Arguments arguments(argc, argv, {timed});
    timed_ = arguments.number(timed.name, 1, 0, 1) == 1 && !is_simulator(require_gpu());
  }

  // Each variant finds zeros in `out`, and must leave there what the first one does.
  template <typename T>
  void run(const char* job, DeviceBuffer<T>& out, Tolerance tolerance,
           const std::vector<Variant>& variants) {
    std::vector<T> expected;
    for (const Variant& variant : variants) {
      CUDA_CHECK(cudaMemset(out.data(), 0, out.bytes()));
      variant.launch();
      CUDA_CHECK(cudaGetLastError());
      const std::vector<T> actual = to_host(out);
      if (expected.empty()) expected = actual;
      if (const auto i = first_mismatch(actual.data(), expected.data(), out.size(), tolerance)) {
        std::fprintf(stderr, "%s: element %zu is %.9g, but %s has %.9g\n", variant.kernel, *i,
                     static_cast<double>(actual[*i]), variants.front().kernel,
                     static_cast<double>(expected[*i]));
        agreed_ = false;
      }
      if (timed_)
        std::printf("%s\t%s\t%.1f\n", job, variant.kernel, 1e3 * median_ms(variant.launch));
    }
  }

  int exit_status() const { return agreed_ ? 0 : exit_wrong; }

 private:
  bool timed_ = false;
  bool agreed_ = true;
};
