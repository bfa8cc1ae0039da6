// One kernel for each cause that the profiler names, and a comment that the page must escape.
#include <vector>

struct Point {
  float x, y, z;
};

__global__ void tidy(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void shifted(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x + 1]; }
__global__ void points(const Point* in, Point* out) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void piled_up(float* out) { atomicAdd(out, 1.0f); }

template <int Stride>
__global__ void strided(const float* in, float* out) {
  const float value = in[threadIdx.x];  // </td><script>alert("&")</script>
  out[Stride * threadIdx.x] = value;
}

__global__ void column(float* out) {
  __shared__ float tile[32][32];
  tile[threadIdx.x][0] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[0][0];
}

int main() {
  std::vector<float> host(1024);
  float* in = nullptr;
  float* out = nullptr;
  cudaMalloc(&in, 4096);
  cudaMalloc(&out, 4096);
  cudaMemcpy(in, host.data(), 4096, cudaMemcpyHostToDevice);
  cudaMemcpy(out, host.data(), 4096, cudaMemcpyHostToDevice);
  for (int round = 0; round < 3; ++round) tidy<<<1, 32>>>(in, out);
  shifted<<<1, 32>>>(in, out);
  points<<<1, 32>>>(reinterpret_cast<Point*>(in), reinterpret_cast<Point*>(out));
  piled_up<<<2, 64>>>(out);
  strided<4><<<1, 32>>>(in, out);
  column<<<1, 32>>>(out);
  cudaMemcpy(host.data(), out, 100, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
}
