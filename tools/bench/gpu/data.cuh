// Makes and compares gigabytes of data on the GPU, where the CPU would take minutes.
#pragma once

#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/tabulate.h>

#include <cstddef>

#include "../../../common/buffer.cuh"
#include "race.cuh"

namespace bench {

template <typename T>
struct RandomElement {
  unsigned seed;

  __host__ __device__ T operator()(std::size_t i) const {
    thrust::minstd_rand engine(seed);
    engine.discard(i);
    const float value = thrust::uniform_real_distribution<float>(0, 255)(engine);
    return static_cast<T>(value);
  }
};

template <typename T>
DeviceBuffer<T> random_buffer(std::size_t n, unsigned seed) {
  DeviceBuffer<T> buffer(n);
  thrust::tabulate(thrust::device, buffer.data(), buffer.data() + n, RandomElement<T>{seed});
  return buffer;
}

// An output that is right when it equals `expected`.
template <typename T>
Output output_equal_to(const DeviceBuffer<T>& expected, T* actual) {
  const T* first = expected.data();
  const T* last = first + expected.size();
  const std::size_t bytes = expected.bytes();
  return {[=] { poison_device_memory(actual, bytes); },
          [=] { return thrust::equal(thrust::device, first, last, actual); }};
}

}  // namespace bench
