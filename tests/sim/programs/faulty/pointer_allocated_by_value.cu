// The helper sets its own copy of the pointer, so the kernel gets null.
void allocate(int* pointer) { cudaMalloc(&pointer, 32 * sizeof(int)); }

__global__ void clear(int* values) {
  values[threadIdx.x] = 0;  // <- here: wild_pointer
}

int main() {
  int* values = nullptr;
  allocate(values);
  clear<<<1, 32>>>(values);
  cudaDeviceSynchronize();
}
