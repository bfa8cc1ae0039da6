__global__ void count(int* out) {
  int arrivals = 0;
  atomicAdd(&arrivals, 1);  // <- here: wrong_memory
  out[threadIdx.x] = arrivals;
}

int main() {
  int* out;
  cudaMalloc(&out, 8 * sizeof(int));
  count<<<1, 8>>>(out);
  cudaFree(out);
}
