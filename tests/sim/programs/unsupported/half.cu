#include <cuda_fp16.h>  // <- here: half precision

__global__ void narrow(const float* in, half* out) { *out = __float2half(*in); }

int main() {}
