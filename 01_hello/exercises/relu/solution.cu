__global__ void relu_kernel(const float* in, float* out) {
  // The grid takes the place of the loop, and the thread's number in it takes the place of i.
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  // The zeros must be written too: device memory is not cleared.
  out[i] = in[i] > 0 ? in[i] : 0;
}

// in and out point to blocks * block_size floats each, in device memory.
void relu(const float* in, float* out, unsigned blocks, unsigned block_size) {
  relu_kernel<<<blocks, block_size>>>(in, out);
}
