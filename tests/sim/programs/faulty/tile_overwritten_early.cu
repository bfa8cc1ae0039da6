// The barrier after the tile is used is missing, so the next round overwrites it.
__global__ void rounds(int* out) {
  __shared__ int tile[64];
  int sum = 0;
  for (int round = 0; round < 2; ++round) {
    tile[threadIdx.x] = round + threadIdx.x;
    __syncthreads();
    sum += tile[threadIdx.x / 2];  // <- here: shared_race
  }
  out[threadIdx.x] = sum;
}

int main() {
  int* out;
  cudaMalloc(&out, 64 * sizeof(int));
  rounds<<<1, 64>>>(out);
  cudaFree(out);
}
