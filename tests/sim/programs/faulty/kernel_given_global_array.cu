// A global array is host memory too.
float values[32];

__global__ void twice(float* v) {
  v[threadIdx.x] *= 2;  // <- here: host_pointer
}

int main() {
  twice<<<1, 32>>>(values);
  cudaDeviceSynchronize();
}
