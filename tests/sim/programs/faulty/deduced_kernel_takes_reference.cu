// The reference leads back to the host's variable.
template <typename T>
__global__ void fill(T* out, const T& value) {
  out[threadIdx.x] = value;  // <- here: host_pointer
}

int main() {
  int* out;
  int value = 7;
  cudaMalloc(&out, 32 * sizeof(int));
  fill<<<1, 32>>>(out, value);
  cudaFree(out);
}
