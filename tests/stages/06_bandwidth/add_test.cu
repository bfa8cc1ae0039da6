#include <cstdint>

#include "../../../06_bandwidth/add.cuh"
#include "../support/check_add.cuh"
#include "../support/gpu.cuh"

TEMPLATE_TEST_CASE("every rung is right at every length and block size", "", int, float, double,
                   uint8_t) {
  SKIP_WITHOUT_GPU();
  for (const AddRung<TestType>& rung : add_ladder<TestType>) {
    CAPTURE(rung.name);
    check_add_at_all_sizes<TestType>(rung.launch);
  }
}

TEMPLATE_TEST_CASE("the packed add is right at every alignment", "", float, double, uint8_t) {
  SKIP_WITHOUT_GPU();
  const auto add = [](auto... vectors) { launch_add_packed<TestType>(vectors..., 33); };
  for (const std::size_t n : {0, 1, 15, 16, 17, 31, 63, 64, 255, 256, 257, 271, 1009}) {
    for (const std::size_t shift : {1, 2, 3, 4, 8, 15, 16, 63, 255}) {
      check_add<TestType>(n, add, {shift, shift, shift});
      check_add<TestType>(n, add, {shift, 0, 0});
      check_add<TestType>(n, add, {0, shift, 0});
      check_add<TestType>(n, add, {0, 0, shift});
    }
  }
}

TEST_CASE("the packed add works on pinned host memory") {
  SKIP_WITHOUT_GPU();
  const auto add = [](auto... vectors) { launch_add_packed<float>(vectors..., 256); };
  check_add<float, PinnedMemory>(4099, add, {1, 1, 1});
}

TEST_CASE("every rung may write over one of its inputs") {
  SKIP_WITHOUT_GPU();
  for (const AddRung<float>& rung : add_ladder<float>) {
    CAPTURE(rung.name);
    check_vector_add<float>(1009, [&](const auto& a, const auto& b) {
      DeviceBuffer<float> sums = to_device(a);
      const DeviceBuffer<float> device_b = to_device(b);
      rung.launch(sums.data(), device_b.data(), sums.data(), a.size(), 256);
      return to_host(sums);
    });
  }
}

TEST_CASE("a split starts its packs on a boundary and covers each element once") {
  alignas(256) static const float storage[512] = {};
  for (const std::size_t shift : {0, 1, 63, 64}) {
    for (const std::size_t n : {0, 1, 63, 64, 65, 70, 400}) {
      CAPTURE(shift, n);
      const Split split = split_into<float4>(storage + shift, n);
      std::vector<int> visits(n);
      for (std::size_t i = 0; i < 4 * split.packs; ++i) ++visits.at(split.head + i);
      for (std::size_t i = 0; i < split.loose; ++i) ++visits.at(split.loose_index(i));
      CHECK(visits == std::vector<int>(n, 1));
      CHECK(split.loose < 64 + 4);
      if (split.packs > 0) CHECK((shift + split.head) % 64 == 0);
    }
  }
}
