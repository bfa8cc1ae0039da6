// Block 0 zeroes the total, perhaps after other blocks have added to it.
__global__ void count(int* total) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = 0;
  __syncthreads();
  atomicAdd(total, 1);  // <- here: global_race
}

int main() {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<4, 32>>>(total);
  cudaFree(total);
}
