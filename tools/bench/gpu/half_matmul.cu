// Stage 14 beside cuBLAS.
#include "../../../14_tensor_cores/half_matmul.cuh"
#include "cublas.cuh"
#include "data.cuh"
#include "race.cuh"

namespace bench {
namespace {

// cuBLAS stores by columns, so it sees every matrix transposed, and must compute b * a.
void multiply_with_cublas(cublasHandle_t cublas, const Product& product) {
  const auto m = static_cast<int>(product.m);
  const auto n = static_cast<int>(product.n);
  const auto k = static_cast<int>(product.k);
  const float one = 1;
  const float zero = 0;
  check_cublas(cublasGemmEx(cublas, CUBLAS_OP_T, CUBLAS_OP_N, n, m, k, &one, product.b, CUDA_R_16F,
                            k, product.a, CUDA_R_16F, k, &zero, product.c, CUDA_R_16F, n,
                            CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

Race race_half_matmul(cublasHandle_t cublas, unsigned side) {
  const std::size_t elements = std::size_t{side} * side;
  const DeviceBuffer<half> a = signed_random_buffer<half>(elements, 12345);
  const DeviceBuffer<half> b = signed_random_buffer<half>(elements, 67890);
  DeviceBuffer<half> c(elements);
  DeviceBuffer<half> expected(elements);
  multiply_with_cublas(cublas, {a.data(), b.data(), expected.data(), side, side, side});

  const Product product{a.data(), b.data(), c.data(), side, side, side};
  const std::size_t bytes = 3 * c.bytes();
  std::vector<Contestant> contestants;
  std::vector<Target> targets;
  for (const HalfMatmulRung& rung : half_matmul_ladder) {
    if (!can_run(rung)) continue;
    contestants.push_back({rung.name, bytes, [=] { launch_half_matmul(rung.kernel, product); }});
    if (rung.kernel == HalfMatmul::pipelined) targets.push_back({rung.name, {"cuBLAS"}, 0.55});
    if (rung.kernel == HalfMatmul::wgmma) targets.push_back({rung.name, {"cuBLAS"}, 0.95});
  }
  contestants.push_back({"cuBLAS", bytes, [=] { multiply_with_cublas(cublas, product); }});

  constexpr double one_step = 0.125;  // from one half to the next, for sums below 256
  const std::string work = "half matmul " + std::to_string(side);
  require_right(work, contestants, output_near(expected, c.data(), one_step));
  return {work, time_in_turn(contestants), targets, Amount{2e-12 * elements * side, "TFLOP"}};
}

}  // namespace

void race_half_matmuls(std::vector<Race>& races) {
  cublasHandle_t cublas = nullptr;
  check_cublas(cublasCreate(&cublas));
  for (const unsigned side : {4096, 8192}) races.push_back(race_half_matmul(cublas, side));
  check_cublas(cublasDestroy(cublas));
}

}  // namespace bench
