// Each half of the block waits at a barrier of its own.
__global__ void split(int* out) {
  if (threadIdx.x < 32) {
    __syncthreads();  // <- here: barrier_divergence
  } else {
    out[threadIdx.x] = 1;
    __syncthreads();
  }
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  split<<<1, 64>>>(out);
  cudaFree(out);
}
