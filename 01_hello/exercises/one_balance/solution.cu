constexpr unsigned block_size = 256;

__global__ void grow(float* balances) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  balances[i] *= 1.05F;
}

// balances points to n floats in device memory.
float add_interest(float* balances, unsigned n, unsigned account) {
  grow<<<n / block_size, block_size>>>(balances);
  // The host may do arithmetic on a device pointer, since that touches no memory. It may not
  // follow one, so even a single float has to be copied.
  float balance = 0;
  cudaMemcpy(&balance, balances + account, sizeof(float), cudaMemcpyDeviceToHost);
  return balance;
}
