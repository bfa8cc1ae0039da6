// Shared memory does not start at zero.
__global__ void count(int* out) {
  __shared__ int bins[4];
  atomicAdd(&bins[threadIdx.x % 4], 1);  // <- here: uninitialised_read
  __syncthreads();
  if (threadIdx.x < 4) out[threadIdx.x] = bins[threadIdx.x];
}

int main() {
  int* out;
  cudaMalloc(&out, 4 * sizeof(int));
  count<<<1, 64>>>(out);
  cudaFree(out);
}
