// Makes and compares gigabytes of data on the GPU, where the CPU would take minutes.
#pragma once

#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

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

struct ToSigned {
  __host__ __device__ float operator()(float value) const { return value / 127.5f - 1; }
};

// From -1 to 1.
template <typename T>
DeviceBuffer<T> signed_random_buffer(std::size_t n, unsigned seed) {
  const DeviceBuffer<float> floats = random_buffer<float>(n, seed);
  DeviceBuffer<T> buffer(n);
  thrust::transform(thrust::device, floats.data(), floats.data() + n, buffer.data(), ToSigned{});
  return buffer;
}

struct Within {
  double distance;

  __host__ __device__ bool operator()(float a, float b) const { return fabsf(a - b) <= distance; }
};

// An output that is right when no element is further than `distance` from `expected`.
template <typename T>
Output output_near(const DeviceBuffer<T>& expected, T* actual, double distance) {
  const T* first = expected.data();
  const T* last = first + expected.size();
  const std::size_t bytes = expected.bytes();
  return {[=] { poison_device_memory(actual, bytes); },
          [=] { return thrust::equal(thrust::device, first, last, actual, Within{distance}); }};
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
