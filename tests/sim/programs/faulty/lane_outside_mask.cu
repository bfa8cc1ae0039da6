// Every lane shuffles, but the mask names only half of them.
__global__ void spread(int* out) {
  out[threadIdx.x] = __shfl_sync(0xffff, 1, 0);  // <- here: warp_mask
}

int main() {
  int* out;
  cudaMalloc(&out, 32 * sizeof(int));
  spread<<<1, 32>>>(out);
  cudaFree(out);
}
