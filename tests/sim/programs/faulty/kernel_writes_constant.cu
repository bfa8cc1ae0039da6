__constant__ int table[4];

__global__ void fill() {
  table[threadIdx.x] = 1;  // <- here: wrong_memory
}

int main() {
  fill<<<1, 4>>>();
  cudaDeviceSynchronize();
}
