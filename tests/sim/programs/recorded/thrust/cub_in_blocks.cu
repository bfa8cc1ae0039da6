// Per-block sums, per-block prefix sums and per-warp maxima with CUB's block and warp primitives.
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <vector>

struct Larger {
  __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};

template <int threads, int items_each>
__global__ void summarise(const int* in, int* prefix, int* block_sums, int* warp_max) {
  using BlockReduce = cub::BlockReduce<int, threads>;
  using BlockScan = cub::BlockScan<int, threads>;
  using WarpReduce = cub::WarpReduce<int>;
  __shared__ typename BlockReduce::TempStorage reduce_temp;
  __shared__ typename BlockScan::TempStorage scan_temp;
  __shared__ WarpReduce::TempStorage warp_temp[threads / 32];

  int tid = blockIdx.x * threads + threadIdx.x;
  int items[items_each];
  for (int k = 0; k < items_each; k++) items[k] = in[tid * items_each + k];

  int sum = BlockReduce(reduce_temp).Sum(items);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sum;

  int best = WarpReduce(warp_temp[threadIdx.x / 32]).Reduce(items[0], Larger());
  if (threadIdx.x % 32 == 0) warp_max[tid / 32] = best;

  BlockScan(scan_temp).ExclusiveSum(items, items);
  for (int k = 0; k < items_each; k++) prefix[tid * items_each + k] = items[k];
}

int main() {
  constexpr int blocks = 3, threads = 128, items_each = 4, length = blocks * threads * items_each,
                warps = blocks * threads / 32;
  std::vector<int> h(length);
  for (int i = 0; i < length; i++) h[i] = (i * i + 7 * i) % 1009;

  int *in, *prefix, *block_sums, *warp_max;
  cudaMalloc(&in, length * sizeof(int));
  cudaMalloc(&prefix, length * sizeof(int));
  cudaMalloc(&block_sums, blocks * sizeof(int));
  cudaMalloc(&warp_max, warps * sizeof(int));
  cudaMemcpy(in, h.data(), length * sizeof(int), cudaMemcpyHostToDevice);
  summarise<threads, items_each><<<blocks, threads>>>(in, prefix, block_sums, warp_max);

  int sums[blocks], maxima[warps];
  cudaMemcpy(sums, block_sums, sizeof(sums), cudaMemcpyDeviceToHost);
  cudaMemcpy(maxima, warp_max, sizeof(maxima), cudaMemcpyDeviceToHost);
  cudaMemcpy(h.data(), prefix, length * sizeof(int), cudaMemcpyDeviceToHost);
  printf("block sums: %d %d %d\n", sums[0], sums[1], sums[2]);
  printf("prefix at 3, 511, 512, last: %d %d %d %d\n", h[3], h[511], h[512], h[length - 1]);
  printf("warp maxima:");
  for (int m : maxima) printf(" %d", m);
  printf("\n");

  cudaFree(in);
  cudaFree(prefix);
  cudaFree(block_sums);
  cudaFree(warp_max);
  return 0;
}
