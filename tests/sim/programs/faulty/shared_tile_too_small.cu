// The block has grown and the tile has not.
template <typename T>
__global__ void stage(T* out) {
  __shared__ T tile[128];
  tile[threadIdx.x] = threadIdx.x;  // <- here: out_of_bounds
  __syncthreads();
  out[threadIdx.x] = tile[0];
}

int main() {
  float* out;
  cudaMalloc(&out, 256 * sizeof(float));
  stage<<<1, 256>>>(out);
  cudaFree(out);
}
