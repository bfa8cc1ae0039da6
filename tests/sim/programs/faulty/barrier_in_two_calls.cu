// Each half of the block reaches the barrier through a call of its own.
__device__ void publish(int* out, int value) {
  out[threadIdx.x] = value;
  __syncthreads();  // <- here: barrier_divergence
}

__global__ void split(int* out) {
  if (threadIdx.x < 32) {
    publish(out, 1);
  } else {
    publish(out, 0);
  }
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  split<<<1, 64>>>(out);
  cudaFree(out);
}
