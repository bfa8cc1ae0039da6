template <typename T>
__global__ void sum_rows(T* out, int columns) {
  T sum;
  for (int k = 0; k < columns; ++k) sum += k;  // <- here: uninitialised_read
  out[threadIdx.x] = sum;
}

int main() {
  float* out;
  cudaMalloc(&out, 8 * sizeof(float));
  sum_rows<<<1, 8>>>(out, 4);
  cudaFree(out);
}
