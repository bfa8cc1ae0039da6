// Count bytes in shared bins, scan the bins up and down a tree, and sort them with a bitonic
// network.
#include <cstdio>

constexpr int bins = 64;

__global__ void histogram(const unsigned char* bytes, int n, unsigned* counts) {
  __shared__ unsigned local[bins];
  if (threadIdx.x < bins) local[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    atomicAdd(&local[bytes[i]], 1);
  __syncthreads();
  if (threadIdx.x < bins) atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
}

__global__ void fill(unsigned char* bytes) {
  bytes[blockIdx.x * blockDim.x + threadIdx.x] = threadIdx.x % bins;
}

__global__ void exclusive_scan(unsigned* values) {
  extern __shared__ unsigned tree[];
  const int t = threadIdx.x;
  tree[2 * t] = values[2 * t];
  tree[2 * t + 1] = values[2 * t + 1];
  int stride = 1;
  for (int active = bins / 2; active > 0; active /= 2, stride *= 2) {
    __syncthreads();
    if (t < active) tree[stride * (2 * t + 2) - 1] += tree[stride * (2 * t + 1) - 1];
  }
  if (t == 0) tree[bins - 1] = 0;
  for (int active = 1; active < bins; active *= 2) {
    stride /= 2;
    __syncthreads();
    if (t >= active) continue;
    const int left = stride * (2 * t + 1) - 1, right = left + stride;
    const unsigned carried = tree[left];
    tree[left] = tree[right];
    tree[right] += carried;
  }
  __syncthreads();
  values[2 * t] = tree[2 * t];
  values[2 * t + 1] = tree[2 * t + 1];
}

__global__ void sort_descending(unsigned* values) {
  const unsigned t = threadIdx.x;
  for (unsigned size = 2; size <= bins; size *= 2) {
    for (unsigned gap = size / 2; gap > 0; gap /= 2) {
      const unsigned other = t ^ gap;
      if (other > t && (values[t] < values[other]) == ((t & size) == 0)) {
        const unsigned held = values[t];
        values[t] = values[other];
        values[other] = held;
      }
      __syncthreads();
    }
  }
}

int main() {
  unsigned char* bytes;
  unsigned *counts, host[bins];
  cudaMalloc(&bytes, 10 * 101);
  cudaMalloc(&counts, sizeof host);
  cudaMemset(counts, 0, sizeof host);
  fill<<<10, 101>>>(bytes);
  histogram<<<3, 128>>>(bytes, 10 * 101, counts);
  exclusive_scan<<<1, bins / 2, sizeof host>>>(counts);
  sort_descending<<<1, bins>>>(counts);
  cudaMemcpy(host, counts, sizeof host, cudaMemcpyDeviceToHost);
  printf("%u %u %u\n", host[0], host[62], host[63]);
  cudaFree(bytes);
  cudaFree(counts);
}
