// Stage 06: how near to the memory's speed limit a vector add can get.
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/compare.hpp"
#include "../common/measure.cuh"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "add.cuh"

constexpr Option shift_option{"--shift", "elements to skip at the start of each buffer"};
constexpr std::size_t larger_than_cache = 67'108'879;

struct Settings {
  std::size_t length;
  std::size_t shift;
  std::optional<unsigned> block_size;  // without one, each rung uses its own
};

template <typename T>
bool climb(const std::string& type, const cudaDeviceProp& device, const Settings& settings) {
  const std::size_t n = settings.length;
  const std::size_t shift = settings.shift;
  RandomData random;
  const std::vector<T> a = random.vector<T>(shift + n);
  const std::vector<T> b = random.vector<T>(shift + n);
  std::vector<T> expected(n);
  for (std::size_t i = 0; i < n; ++i) expected[i] = a[shift + i] + b[shift + i];

  const DeviceBuffer<T> device_a = to_device(a);
  const DeviceBuffer<T> device_b = to_device(b);
  DeviceBuffer<T> device_c(shift + n);
  for (const AddRung<T>& rung : add_ladder<T>) {
    const auto add = [&] {
      rung.launch(device_a.data() + shift, device_b.data() + shift, device_c.data() + shift, n,
                  settings.block_size.value_or(rung.block_size));
    };
    // Wipe the last rung's answer, or a kernel that does nothing would pass.
    CUDA_CHECK(cudaMemset(device_c.data(), 0xFF, device_c.bytes()));
    add();
    const std::vector<T> c = to_host(device_c);
    if (!check_result(type + " " + rung.name, c.data() + shift, expected.data(), n)) return false;
    report_speed(device, 3 * n * sizeof(T), add);  // two reads and one write
  }
  return true;
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {length_option, block_option, shift_option});
  const cudaDeviceProp device = require_gpu();
  const Problem problem =
      read_problem(arguments, device, {3 * sizeof(float), 4 * sizeof(float)}, larger_than_cache);
  Settings settings{problem.length, arguments.number(shift_option.name, 0, 0, 255), std::nullopt};
  if (arguments.text(block_option.name)) settings.block_size = problem.block_size;

  const bool right =
      climb<std::uint8_t>("uint8_t", device, settings) && climb<float>("float", device, settings);
  return right ? 0 : exit_wrong;
}
