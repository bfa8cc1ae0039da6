#include "data.cuh"

#include <cuda_fp16.h>
#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include <cstdint>

namespace bench {
namespace {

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

struct ToSigned {
  __host__ __device__ float operator()(float value) const { return value / 127.5f - 1; }
};

struct ToSmallWholeNumber {
  __host__ __device__ float operator()(float value) const { return floorf(value / 16) - 8; }
};

struct Within {
  double distance;

  __host__ __device__ bool operator()(float a, float b) const { return fabsf(a - b) <= distance; }
};

}  // namespace

template <typename T>
DeviceBuffer<T> random_buffer(std::size_t n, unsigned seed) {
  DeviceBuffer<T> buffer(n);
  thrust::tabulate(thrust::device, buffer.data(), buffer.data() + n, RandomElement<T>{seed});
  return buffer;
}

template <typename T>
DeviceBuffer<T> signed_random_buffer(std::size_t n, unsigned seed) {
  const DeviceBuffer<float> floats = random_buffer<float>(n, seed);
  DeviceBuffer<T> buffer(n);
  thrust::transform(thrust::device, floats.data(), floats.data() + n, buffer.data(), ToSigned{});
  return buffer;
}

DeviceBuffer<float> small_whole_numbers(std::size_t n, unsigned seed) {
  DeviceBuffer<float> buffer = random_buffer<float>(n, seed);
  thrust::transform(thrust::device, buffer.data(), buffer.data() + n, buffer.data(),
                    ToSmallWholeNumber{});
  return buffer;
}

template <typename T>
Output output_near(const DeviceBuffer<T>& expected, T* actual, double distance) {
  const T* first = expected.data();
  const T* last = first + expected.size();
  const std::size_t bytes = expected.bytes();
  return {[=] { poison_device_memory(actual, bytes); },
          [=] { return thrust::equal(thrust::device, first, last, actual, Within{distance}); }};
}

template <typename T>
Output output_equal_to(const DeviceBuffer<T>& expected, T* actual) {
  const T* first = expected.data();
  const T* last = first + expected.size();
  const std::size_t bytes = expected.bytes();
  return {[=] { poison_device_memory(actual, bytes); },
          [=] { return thrust::equal(thrust::device, first, last, actual); }};
}

template DeviceBuffer<std::uint8_t> random_buffer(std::size_t, unsigned);
template DeviceBuffer<unsigned> random_buffer(std::size_t, unsigned);
template DeviceBuffer<half> random_buffer(std::size_t, unsigned);
template DeviceBuffer<float> random_buffer(std::size_t, unsigned);
template DeviceBuffer<double> random_buffer(std::size_t, unsigned);

template DeviceBuffer<half> signed_random_buffer(std::size_t, unsigned);
template DeviceBuffer<float> signed_random_buffer(std::size_t, unsigned);

template Output output_near(const DeviceBuffer<half>&, half*, double);
template Output output_near(const DeviceBuffer<float>&, float*, double);

template Output output_equal_to(const DeviceBuffer<std::uint8_t>&, std::uint8_t*);
template Output output_equal_to(const DeviceBuffer<unsigned>&, unsigned*);
template Output output_equal_to(const DeviceBuffer<half>&, half*);
template Output output_equal_to(const DeviceBuffer<float>&, float*);
template Output output_equal_to(const DeviceBuffer<double>&, double*);

}  // namespace bench
