// __syncthreads does not wait for other blocks.
__global__ void total(int* partial, int* out) {
  partial[blockIdx.x] = blockIdx.x + 1;
  __syncthreads();
  if (blockIdx.x == 1) *out = partial[0] + partial[1];  // <- here: global_race
}

int main() {
  int* memory;
  cudaMalloc(&memory, 3 * sizeof(int));
  total<<<2, 1>>>(memory, memory + 2);
  cudaFree(memory);
}
