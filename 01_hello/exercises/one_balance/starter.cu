constexpr unsigned block_size = 256;

__global__ void grow(float* balances) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  balances[i] *= 1.05F;
}

// balances points to n floats in device memory.
float add_interest(float* balances, unsigned n, unsigned account) {
  grow<<<n / block_size, block_size>>>(balances);
  // TODO: Return the account's new balance without crashing.
  return balances[account];
}
