#include "../../../14_tensor_cores/half_matmul.cuh"
#include "../support/gpu.cuh"
#include "../support/huge.cuh"

namespace {

// The patterns are below 16, so the sums are exact in float.
__global__ void find_mistake(Product product, int* found) {
  const std::size_t stride = std::size_t{gridDim.x} * blockDim.x;
  const std::size_t elements = std::size_t{product.m} * product.n;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < elements; i += stride) {
    const half* a = product.a + i / product.n * product.k;
    const half* b = product.b + i % product.n * product.k;
    float sum = 0;
    for (unsigned k = 0; k < product.k; ++k) sum += __half2float(a[k]) * __half2float(b[k]);
    if (product.c[i] != __float2half(sum)) *found = 1;
  }
}

void check_every_rung(unsigned m, unsigned n, unsigned k) {
  const std::size_t elements = (std::size_t{m} + n) * k + std::size_t{m} * n;
  if (!has_room_for(elements, {sizeof(half), 1})) return;
  DeviceBuffer<half> a(std::size_t{m} * k);
  DeviceBuffer<half> b(std::size_t{n} * k);
  DeviceBuffer<half> c(std::size_t{m} * n);
  fill_pattern<<<1024, 256>>>(a.data(), a.size(), 13);
  fill_pattern<<<1024, 256>>>(b.data(), b.size(), 11);
  const Product product{a.data(), b.data(), c.data(), m, n, k};
  for (const HalfMatmulRung& rung : half_matmul_ladder) {
    if (!can_run(rung)) continue;
    CAPTURE(rung.name, m, n, k);
    CUDA_CHECK(cudaMemset(c.data(), 0xFF, c.bytes()));
    launch_half_matmul(rung.kernel, product);
    DeviceBuffer<int> found = to_device(std::vector<int>{0});
    find_mistake<<<4096, 256>>>(product, found.data());
    CHECK(to_host(found)[0] == 0);
  }
}

}  // namespace

TEST_CASE("every rung is exact when blocks take several tiles, of one step or of many") {
  SKIP_WITHOUT_GPU();
  check_every_rung(5001, 3000, 8);
  check_every_rung(5001, 3000, 1000);
}

TEST_CASE("every rung indexes each matrix past 2^32") {
  SKIP_WITHOUT_GPU();
  constexpr unsigned long_side = (1U << 25) + 8;
  check_every_rung(long_side, 8, 136);
  check_every_rung(3, long_side, 136);
  check_every_rung(65'601, 65'608, 8);
}
