// Skip a one-float header, then sum the payload four floats at a time.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void sumQuads(const float* payload, float* sums) {
  float4 q = reinterpret_cast<const float4*>(payload)[threadIdx.x];  // <- here: misaligned
  sums[threadIdx.x] = q.x + q.y + q.z + q.w;
}

int main() {
  float packet[1 + 64], sums[16] = {0};
  packet[0] = 64;
  for (int i = 1; i <= 64; i++) packet[i] = 1.0f;
  float *d_packet, *d_sums;
  cudaMalloc(&d_packet, sizeof(packet));
  cudaMalloc(&d_sums, sizeof(sums));
  cudaMemcpy(d_packet, packet, sizeof(packet), cudaMemcpyHostToDevice);
  sumQuads<<<1, 16>>>(d_packet + 1, d_sums);
  cudaMemcpy(sums, d_sums, sizeof(sums), cudaMemcpyDeviceToHost);
  printf("%g %g (want 4 4)\n", sums[0], sums[15]);
  cudaFree(d_packet);
  cudaFree(d_sums);
  return 0;
}
