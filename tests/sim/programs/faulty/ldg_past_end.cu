// The access is inside an intrinsic, and the second use of it is the wrong one.
__global__ void pairs(const int* in, int* out) {
  const int own = __ldg(in + threadIdx.x);
  out[threadIdx.x] = own + __ldg(in + threadIdx.x + 1);  // <- here: out_of_bounds
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 8 * sizeof(int));
  cudaMalloc(&out, 8 * sizeof(int));
  cudaMemset(in, 0, 8 * sizeof(int));
  pairs<<<1, 8>>>(in, out);
  cudaFree(in);
  cudaFree(out);
}
