// Stage 06 beside CUB and Thrust.
#include <cuda_fp16.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <cstdint>
#include <cub/cub.cuh>
#include <cuda/std/functional>

#include "../../../06_bandwidth/add.cuh"
#include "data.cuh"
#include "race.cuh"

namespace bench {
namespace {

// CUDA 12.8 has no cub::DeviceTransform, so there Thrust is the only rival.
#define HAS_CUB_TRANSFORM (CUB_VERSION >= 200800)

Target target_for(bool shifted) {
  const double least_ratio = shifted ? 0.95 : 0.99;
  if (!HAS_CUB_TRANSFORM) return {"add_packed", {"Thrust"}, least_ratio};
  if (shifted) return {"add_packed", {"CUB"}, least_ratio};
  return {"add_packed", {"CUB", "Thrust"}, least_ratio};
}

template <typename T>
std::vector<Contestant> adders(const T* a, const T* b, T* c, std::size_t n) {
  const std::size_t bytes = 3 * n * sizeof(T);
  std::vector<Contestant> all;
  for (const AddRung<T>& rung : add_ladder<T>) {
    all.push_back({rung.name, bytes, [=] { rung.launch(a, b, c, n, rung.block_size); }});
  }
#if HAS_CUB_TRANSFORM
  const auto with_cub = [=] {
    CUDA_CHECK(cub::DeviceTransform::Transform(cuda::std::make_tuple(a, b), c,
                                               static_cast<std::int64_t>(n), cuda::std::plus<T>{}));
  };
  all.push_back({"CUB", bytes, with_cub});
#endif
  // By default Thrust waits for its kernel, which the others do not.
  const auto with_thrust = [=] {
    thrust::transform(thrust::cuda::par_nosync, a, a + n, b, c, cuda::std::plus<T>{});
  };
  all.push_back({"Thrust", bytes, with_thrust});
  return all;
}

template <typename T>
Race race_add(const std::string& type, std::size_t vector_bytes, bool shifted) {
  const std::size_t n = vector_bytes / sizeof(T);
  const std::size_t shift = shifted ? 1 : 0;
  const DeviceBuffer<T> buffer_a = random_buffer<T>(shift + n, 12345);
  const DeviceBuffer<T> buffer_b = random_buffer<T>(shift + n, 67891);
  DeviceBuffer<T> buffer_c(shift + n);
  const T* a = buffer_a.data() + shift;
  const T* b = buffer_b.data() + shift;
  T* c = buffer_c.data() + shift;

  DeviceBuffer<T> expected(n);
  launch_add_single(a, b, expected.data(), n, block_size);

  const std::string work =
      "add " + type + ", " + size_name(vector_bytes) + (shifted ? ", shifted" : "");
  const std::vector<Contestant> contestants = adders(a, b, c, n);
  require_right(work, contestants, output_equal_to(expected, c));
  return {work, time_in_turn(contestants), {target_for(shifted)}};
}

}  // namespace

void race_adds(std::vector<Race>& races) {
  for (const bool shifted : {false, true}) {
    for (const std::size_t bytes : {64 * mebibyte, gibibyte}) {
      races.push_back(race_add<std::uint8_t>("uint8", bytes, shifted));
      races.push_back(race_add<__half>("half", bytes, shifted));
      races.push_back(race_add<float>("float", bytes, shifted));
      races.push_back(race_add<double>("double", bytes, shifted));
    }
  }
}

}  // namespace bench
