// Makes and compares gigabytes of data on the GPU, where the CPU would take minutes.
// data.cu instantiates these, so that only it waits for Thrust to compile.
#pragma once

#include <cstddef>

#include "../../../common/buffer.cuh"
#include "race.cuh"

namespace bench {

// From 0 to 255.
template <typename T>
DeviceBuffer<T> random_buffer(std::size_t n, unsigned seed);

// From -1 to 1.
template <typename T>
DeviceBuffer<T> signed_random_buffer(std::size_t n, unsigned seed);

// From -8 to 7, so that up to 2^18 products add up exactly in any order.
DeviceBuffer<float> small_whole_numbers(std::size_t n, unsigned seed);

// An output that is right when no element is further than `distance` from `expected`.
template <typename T>
Output output_near(const DeviceBuffer<T>& expected, T* actual, double distance);

// An output that is right when it equals `expected`.
template <typename T>
Output output_equal_to(const DeviceBuffer<T>& expected, T* actual);

}  // namespace bench
