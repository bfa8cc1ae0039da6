// Stage 13 beside cuBLAS.
#include "../../../13_matmul/matmul.cuh"
#include "cublas.cuh"
#include "data.cuh"
#include "race.cuh"

namespace bench {
namespace {

// cuBLAS stores by columns, so it sees every matrix transposed, and must compute b * a.
void multiply_with_cublas(cublasHandle_t cublas, const float* a, const float* b, float* c,
                          MatmulSize size) {
  const auto m = static_cast<int>(size.m);
  const auto n = static_cast<int>(size.n);
  const auto k = static_cast<int>(size.k);
  const float one = 1;
  const float zero = 0;
  check_cublas(
      cublasSgemm(cublas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
}

Race race_matmul(cublasHandle_t cublas, MatmulSize size, Matmul first_rung, double least_ratio) {
  DeviceBuffer<float> a = small_whole_numbers(size.a_elements(), 12345);
  DeviceBuffer<float> b = small_whole_numbers(size.b_elements(), 67890);
  DeviceBuffer<float> c(size.c_elements());
  DeviceBuffer<float> expected(size.c_elements());
  multiply_with_cublas(cublas, a.data(), b.data(), expected.data(), size);

  const std::size_t bytes = a.bytes() + b.bytes() + c.bytes();
  std::vector<Contestant> contestants;
  for (const MatmulRung& rung : matmul_ladder) {
    const auto run = [&, rung] { launch_matmul(rung.kernel, a.data(), b.data(), c.data(), size); };
    if (rung.kernel >= first_rung) contestants.push_back({rung.name, bytes, run});
  }
  const auto rival = [&] { multiply_with_cublas(cublas, a.data(), b.data(), c.data(), size); };
  contestants.push_back({"cuBLAS", bytes, rival});

  const std::string work = "matmul " + std::to_string(size.m) + " x " + std::to_string(size.n) +
                           " x " + std::to_string(size.k);
  require_right(work, contestants, output_equal_to(expected, c.data()));

  // Whole numbers are mostly zero bits and take less power, which could flatter the times.
  a = random_buffer<float>(size.a_elements(), 12345);
  b = random_buffer<float>(size.b_elements(), 67890);
  return {work,
          time_in_turn(contestants),
          {{"matmul_buffered", {"cuBLAS"}, least_ratio}},
          Amount{size.teraflop(), "TFLOP"}};
}

}  // namespace

void race_matmuls(std::vector<Race>& races) {
  cublasHandle_t cublas = nullptr;
  check_cublas(cublasCreate(&cublas));
  check_cublas(cublasSetMathMode(cublas, CUBLAS_DEFAULT_MATH));  // whole floats, not TF32
  races.push_back(race_matmul(cublas, {4096, 4096, 4096}, Matmul::naive, 0.95));
  // The first rungs would take seconds here, and show nothing new.
  races.push_back(race_matmul(cublas, {8192, 8192, 8192}, Matmul::registers, 0.95));
  races.push_back(race_matmul(cublas, {4001, 3999, 4003}, Matmul::registers, 0.85));
  check_cublas(cublasDestroy(cublas));
}

}  // namespace bench
