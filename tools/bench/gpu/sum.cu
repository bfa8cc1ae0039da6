// Stage 08 beside CUB.
#include <cub/device/device_reduce.cuh>

#include "../../../08_reduction/accuracy.cuh"
#include "../../../08_reduction/sum.cuh"
#include "../../../common/buffer.cuh"
#include "../../../common/random.hpp"
#include "race.cuh"

namespace bench {
namespace {

Race race_sum(std::size_t bytes) {
  const std::size_t n = bytes / sizeof(float);
  RandomData random;
  const std::vector<float> values = whole_numbers(random, n);
  const double expected = sum_on_cpu(values);
  const DeviceBuffer<float> data = to_device(values);
  DeviceBuffer<float> total(1);

  std::vector<Contestant> contestants;
  for (const SumRung& rung : sum_ladder) {
    const auto run = [&, rung] {
      launch_sum(rung.kernel, data.data(), n, total.data(), block_size);
    };
    contestants.push_back({rung.name, bytes, run});
  }
  // Without scratch memory CUB only says how much it needs. Allocating it is not timed.
  std::size_t scratch_bytes = 0;
  const auto with_cub = [&](void* memory) {
    CUDA_CHECK(cub::DeviceReduce::Sum(memory, scratch_bytes, data.data(), total.data(),
                                      static_cast<int>(n)));
  };
  with_cub(nullptr);
  DeviceBuffer<char> scratch(scratch_bytes);
  contestants.push_back({"CUB", bytes, [&] { with_cub(scratch.data()); }});

  const std::string work = "sum of " + size_name(bytes) + " of floats";
  require_right(work, contestants,
                {[&] { poison_device_memory(total.data(), total.bytes()); },
                 [&] { return to_host(total)[0] == expected; }});
  return {work, time_in_turn(contestants), {{"sum_wide", {"CUB"}, 1.00}}};
}

}  // namespace

void race_sums(std::vector<Race>& races) {
  for (const std::size_t bytes : {128 * mebibyte, gibibyte}) races.push_back(race_sum(bytes));
}

}  // namespace bench
