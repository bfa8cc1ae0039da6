#include "../../../08_reduction/sum.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

TEST_CASE("every rung indexes past 2^31") {
  SKIP_WITHOUT_GPU();
  if (!has_room_for(huge_length, {sizeof(float), 1})) return;
  // Zeros, with a different power of two at each place that an overflow would lose.
  DeviceBuffer<float> data(huge_length);
  CUDA_CHECK(cudaMemset(data.data(), 0, data.bytes()));
  constexpr std::size_t two_to_31 = std::size_t{1} << 31;
  float mark = 1;
  for (const std::size_t i :
       {std::size_t{0}, two_to_31 / 4, two_to_31 - 1, two_to_31, huge_length - 1}) {
    CUDA_CHECK(cudaMemcpy(data.data() + i, &mark, sizeof(mark), cudaMemcpyHostToDevice));
    mark *= 2;
  }
  DeviceBuffer<float> total(1);
  for (const SumRung& rung : sum_ladder) {
    CAPTURE(rung.name);
    launch_sum(rung.kernel, data.data(), huge_length, total.data(), 256);
    CHECK(to_host(total)[0] == 1 + 2 + 4 + 8 + 16);
  }
}
