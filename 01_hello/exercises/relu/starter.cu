__global__ void relu_kernel(const float* in, float* out) {
  // TODO: Make each thread write its own element of out.
}

// in and out point to blocks * block_size floats each, in device memory.
void relu(const float* in, float* out, unsigned blocks, unsigned block_size) {
  relu_kernel<<<blocks, block_size>>>(in, out);
}
