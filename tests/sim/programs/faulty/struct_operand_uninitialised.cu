// The only access to the buffer is an operand of an overloaded operator.
__device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }

__global__ void shift(const float2* in, float2* out) {
  const float2 step = make_float2(1, 1);
  out[threadIdx.x] = step + in[threadIdx.x];  // <- here: uninitialised_read
}

int main() {
  float2* both;
  cudaMalloc(&both, 16 * sizeof(float2));
  shift<<<1, 8>>>(both, both + 8);
  cudaFree(both);
}
