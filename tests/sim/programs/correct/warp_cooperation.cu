// Finish a reduction with __syncwarp, and compact values with votes.
#include <cstdio>

__global__ void reduce(int* out) {
  __shared__ int s[64];
  const int t = threadIdx.x;
  s[t] = t;
  __syncthreads();
  if (t >= 32) return;
  int value = s[t];
  for (int offset = 32; offset > 0; offset /= 2) {
    value += s[t + offset];
    __syncwarp();
    s[t] = value;
    __syncwarp();
  }
  if (t == 0) *out = value;
}

// One atomic for each warp, by its first lane that has something to keep.
__global__ void keep_multiples(int* kept, int* count, int n) {
  const int t = threadIdx.x, lane = t % 32;
  const bool keep = t < n && t % 3 == 0;
  const unsigned keepers = __ballot_sync(0xffffffff, keep);
  const int in_block = __syncthreads_count(keep);
  if (!keep) return;
  const int leader = __ffs(keepers) - 1;
  int base = 0;
  if (lane == leader) base = atomicAdd(count, __popc(keepers));
  base = __shfl_sync(keepers, base, leader);
  kept[base + __popc(keepers & ((1U << lane) - 1))] = t + in_block;
}

int main() {
  int* memory;
  cudaMallocManaged(&memory, 40 * sizeof(int));
  cudaMemset(memory, 0, 40 * sizeof(int));
  reduce<<<1, 64>>>(memory);
  keep_multiples<<<1, 96>>>(memory + 2, memory + 1, 90);
  cudaDeviceSynchronize();
  int sum = 0;
  for (int i = 0; i < memory[1]; ++i) sum += memory[2 + i];
  printf("%d %d %d\n", memory[0], memory[1], sum);
  cudaFree(memory);
}
