// Rows of five floats do not start on a 16-byte boundary.
__global__ void clear_rows(float* rows) {
  float4* row = (float4*)(rows + 5 * threadIdx.x);
  *row = make_float4(0, 0, 0, 0);  // <- here: misaligned
}

int main() {
  float* rows;
  cudaMalloc(&rows, 20 * sizeof(float));
  clear_rows<<<1, 4>>>(rows);
  cudaFree(rows);
}
