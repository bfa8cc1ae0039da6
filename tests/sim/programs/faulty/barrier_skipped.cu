// The upper half goes round the barrier, and carries on.
__global__ void fold(int* out) {
  __shared__ int partial[64];
  partial[threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x < 32) {
    partial[threadIdx.x] += partial[threadIdx.x + 32];
    __syncthreads();  // <- here: barrier_divergence
  }
  out[threadIdx.x] = partial[threadIdx.x];
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  fold<<<1, 64>>>(out);
  cudaFree(out);
}
