// `workloads NAME` does a piece of the work in loops.hpp twice, and prints the milliseconds of the
// kernel, those of the host's loop, and the peak memory as a multiple of the program's buffers.
// `workloads NAME N` launches the kernel N times, and prints the last launch's time.
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#include "../../../common/cuda_check.cuh"
#include "loops.hpp"

constexpr int tile = 16;

__global__ void add(const float* a, const float* b, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

__global__ void stencil(const float* in, float* out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= side - 1 || y >= side - 1) return;
  const int i = y * side + x;
  out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] - 4 * in[i];
}

__global__ void tree_sum(const float* in, float* sums, int n) {
  __shared__ float partial[sum_block];
  const int t = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + t;
  partial[t] = i < n ? in[i] : 0;
  __syncthreads();
  for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
    if (t < gap) partial[t] += partial[t + gap];
    __syncthreads();
  }
  if (t == 0) sums[blockIdx.x] = partial[0];
}

__device__ float warp_sum(float value) {
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(0xffffffff, value, gap);
  return value;
}

__global__ void shuffle_sum(const float* in, float* sums, int n) {
  constexpr int warps = sum_block / 32;
  __shared__ float partial[warps];
  const int t = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + t;
  const float of_warp = warp_sum(i < n ? in[i] : 0);
  if (t % 32 == 0) partial[t / 32] = of_warp;
  __syncthreads();
  if (t >= 32) return;
  const float of_block = warp_sum(t < warps ? partial[t] : 0);
  if (t == 0) sums[blockIdx.x] = of_block;
}

__global__ void untiled_matmul(const float* a, const float* b, float* product, int side) {
  const int column = blockIdx.x * tile + threadIdx.x;
  const int row = blockIdx.y * tile + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < side; ++k) sum += a[row * side + k] * b[k * side + column];
  product[row * side + column] = sum;
}

__global__ void matmul(const float* a, const float* b, float* product, int side) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int column = blockIdx.x * tile + x;
  const int row = blockIdx.y * tile + y;
  float sum = 0;
  for (int first = 0; first < side; first += tile) {
    a_tile[y][x] = a[row * side + first + x];
    b_tile[y][x] = b[(first + y) * side + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  product[row * side + column] = sum;
}

void launch(std::string_view name, const float* first, const float* second, float* result) {
  constexpr int sum_blocks = sum_length / sum_block;
  const dim3 square(tile, tile);
  const auto squares_over = [](int side) { return dim3(side / tile, side / tile); };
  if (name == "add") add<<<add_length / 256, 256>>>(first, second, result, add_length);
  if (name == "stencil")
    stencil<<<squares_over(picture_side), square>>>(first, result, picture_side);
  if (name == "tree-sum") tree_sum<<<sum_blocks, sum_block>>>(first, result, sum_length);
  if (name == "shuffle-sum") shuffle_sum<<<sum_blocks, sum_block>>>(first, result, sum_length);
  if (name == "untiled-matmul")
    untiled_matmul<<<squares_over(matrix_side), square>>>(first, second, result, matrix_side);
  if (name == "matmul")
    matmul<<<squares_over(matrix_side), square>>>(first, second, result, matrix_side);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaDeviceSynchronize());
}

size_t bytes_of(const Floats& values) { return values.size() * sizeof(float); }

float* upload(const Floats& values) {
  float* copy = nullptr;
  CUDA_CHECK(cudaMalloc(&copy, bytes_of(values)));
  CUDA_CHECK(cudaMemcpy(copy, values.data(), bytes_of(values), cudaMemcpyHostToDevice));
  return copy;
}

double peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024;
}

int main(int argc, char** argv) {
  const Work* work = argc >= 2 ? find_work(argv[1]) : nullptr;
  if (work == nullptr) return 2;
  const int launches = argc > 2 ? std::atoi(argv[2]) : 1;
  const Floats first = whole_numbers_below(7, work->first_length);
  const Floats second = whole_numbers_below(5, work->second_length);
  Floats expected(work->result_length);
  Floats result(work->result_length);
  float* const device[] = {upload(first), upload(second), upload(result)};

  double kernel = 0;
  for (int i = 0; i < launches; ++i)
    kernel = milliseconds_for([&] { launch(work->name, device[0], device[1], device[2]); });
  const double host = milliseconds_for([&] { work->loop(first, second, expected); });

  CUDA_CHECK(cudaMemcpy(result.data(), device[2], bytes_of(result), cudaMemcpyDeviceToHost));
  for (float* buffer : device) CUDA_CHECK(cudaFree(buffer));
  const size_t buffers = 2 * (bytes_of(first) + bytes_of(second)) + 3 * bytes_of(result);
  std::printf("%.2f %.2f %.2f\n", kernel, host, peak_bytes() / static_cast<double>(buffers));
  return result == expected ? 0 : 1;
}
