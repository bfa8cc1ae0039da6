// The simulator's two reference workloads: `workloads add|sum LENGTH`.
// Prints the nanoseconds per thread, and the peak memory as a multiple of its own buffers.
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "../../../common/cuda_check.cuh"

constexpr unsigned block = 256;

__global__ void add(const float* a, const float* b, float* c, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

__global__ void sum_blocks(const float* in, float* sums, size_t n) {
  __shared__ float partial[block];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  partial[t] = i < n ? in[i] : 0;
  __syncthreads();
  for (unsigned gap = block / 2; gap > 0; gap /= 2) {
    if (t < gap) partial[t] += partial[t + gap];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

float* upload(const std::vector<float>& values) {
  float* copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, values.size() * sizeof(float)));
  CUDA_CHECK(
      cudaMemcpy(copy, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
  return copy;
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bool is_add = std::string(argv[1]) == "add";
  const size_t n = std::stoul(argv[2]);
  const auto blocks = static_cast<unsigned>((n + block - 1) / block);
  std::vector<float> in(n);
  std::vector<float> out(is_add ? n : blocks);
  double in_total = 0;
  for (size_t i = 0; i < n; ++i) in_total += in[i] = static_cast<float>(i % 7);
  float* a = upload(in);
  float* b = is_add ? upload(in) : nullptr;
  float* c = upload(out);

  const auto start = std::chrono::steady_clock::now();
  if (is_add) {
    add<<<blocks, block>>>(a, b, c, n);
  } else {
    sum_blocks<<<blocks, block>>>(a, c, n);
  }
  CUDA_CHECK(cudaDeviceSynchronize());
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;

  CUDA_CHECK(cudaMemcpy(out.data(), c, out.size() * sizeof(float), cudaMemcpyDeviceToHost));
  for (float* buffer : {a, b, c}) CUDA_CHECK(cudaFree(buffer));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const size_t buffer_bytes = ((is_add ? 3 : 2) * n + 2 * out.size()) * sizeof(float);
  std::printf("%.1f %.2f\n", time.count() / static_cast<double>(n),
              static_cast<double>(usage.ru_maxrss) * 1024 / static_cast<double>(buffer_bytes));
  return std::accumulate(out.begin(), out.end(), 0.0) == (is_add ? 2 : 1) * in_total ? 0 : 1;
}
