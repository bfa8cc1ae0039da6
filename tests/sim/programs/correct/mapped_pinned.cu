// Let a kernel read and write pinned host memory directly (zero copy).
#include <cuda_runtime.h>
#include <cstdio>

__global__ void halve(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] / 2;
}

int main() {
  const int n = 100;
  cudaSetDeviceFlags(cudaDeviceMapHost);
  float *in, *in_on_device, *out;
  cudaHostAlloc((void**)&in, n * sizeof(float), cudaHostAllocMapped);
  cudaHostGetDevicePointer((void**)&in_on_device, in, 0);
  cudaMallocHost(&out,
                 n * sizeof(float));  // usable in a kernel as it is, thanks to unified addressing
  for (int i = 0; i < n; ++i) in[i] = i;
  halve<<<4, 32>>>(in_on_device, out, n);
  cudaDeviceSynchronize();
  printf("%.1f %.1f\n", out[1], out[n - 1]);
  cudaFreeHost(in);
  cudaFreeHost(out);
  return 0;
}
