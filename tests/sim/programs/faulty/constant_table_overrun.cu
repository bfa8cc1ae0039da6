// A helper reads past a __constant__ table through a pointer.
__constant__ int weights[3] = {1, 2, 1};

__device__ int weight(const int* table, int i) {
  return table[i];  // <- here: out_of_bounds
}

__global__ void weigh(int* out) { out[threadIdx.x] = weight(weights, threadIdx.x); }

int main() {
  int* out;
  cudaMalloc(&out, 4 * sizeof(int));
  weigh<<<1, 4>>>(out);
  cudaFree(out);
}
