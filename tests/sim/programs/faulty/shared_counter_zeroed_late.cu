// No barrier keeps the atomics behind thread 0's zero.
__global__ void count(int* out) {
  __shared__ int counter;
  if (threadIdx.x == 0) counter = 0;
  atomicAdd(&counter, 1);  // <- here: shared_race
  __syncthreads();
  out[threadIdx.x] = counter;
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  count<<<1, 64>>>(out);
  cudaFree(out);
}
