// The loop runs once too often over an array of the thread's own.
__global__ void window(int* out) {
  int recent[4];
  for (int i = 0; i <= 4; ++i) recent[i] = i;  // <- here: out_of_bounds
  *out = recent[3];
}

int main() {
  int* out;
  cudaMalloc(&out, sizeof(int));
  window<<<1, 1>>>(out);
  cudaFree(out);
}
