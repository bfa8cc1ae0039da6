#include "array_add.hpp"

#include <cstdint>

#include "add.cuh"

template <typename T, std::size_t N>
std::array<T, N> add_arrays(const std::array<T, N>& a, const std::array<T, N>& b) {
  constexpr unsigned block_size = 256;
  const DeviceBuffer<T> device_a = to_device(a);
  const DeviceBuffer<T> device_b = to_device(b);
  DeviceBuffer<T> device_c(N);
  launch_add(device_a.data(), device_b.data(), device_c.data(), N, block_size);

  std::array<T, N> c{};
  CUDA_CHECK(cudaMemcpy(c.data(), device_c.data(), device_c.bytes(), cudaMemcpyDeviceToHost));
  return c;
}

// Callers cannot see the definition above, so the versions that they need are compiled here.
using Ints = std::array<int, 5>;
using Floats = std::array<float, 300>;
using Doubles = std::array<double, 300>;
using Bytes = std::array<std::uint8_t, 3>;
template Ints add_arrays(const Ints&, const Ints&);
template Floats add_arrays(const Floats&, const Floats&);
template Doubles add_arrays(const Doubles&, const Doubles&);
template Bytes add_arrays(const Bytes&, const Bytes&);
