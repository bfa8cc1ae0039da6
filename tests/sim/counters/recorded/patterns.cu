// One memory access pattern per kernel. patterns.tsv holds what Nsight Compute counted for each.
#include <cuda_runtime.h>

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void contiguous(const float* in, float* out) {
  out[thread_index()] = in[thread_index()];
}
__global__ void shifted(const float* in, float* out) {
  out[thread_index()] = in[thread_index() + 1];
}
__global__ void stride_2(const float* in, float* out) {
  out[thread_index()] = in[2 * thread_index()];
}
__global__ void scatter_8(const float* in, float* out) {
  out[8 * thread_index()] = in[thread_index()];
}
__global__ void broadcast(const float* in, float* out) { out[thread_index()] = in[blockIdx.x]; }
__global__ void bytes(const char* in, char* out) { out[thread_index()] = in[thread_index()]; }
__global__ void wide(const float4* in, float4* out) { out[thread_index()] = in[thread_index()]; }

__global__ void ragged_end(const float* in, float* out, int n) {
  const int i = thread_index();
  if (i < n) out[i] = in[i];
}

__global__ void grid_stride(const float* in, float* out, int n) {
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = in[i];
}

template <int Pitch>
__device__ void transpose_tile(const float* in, float* out) {
  __shared__ float tile[32][Pitch];
  const int i = threadIdx.y * 32 + threadIdx.x;
  tile[threadIdx.y][threadIdx.x] = in[i];
  __syncthreads();
  out[i] = tile[threadIdx.x][threadIdx.y];
}
__global__ void tile_unpadded(const float* in, float* out) { transpose_tile<32>(in, out); }
__global__ void tile_padded(const float* in, float* out) { transpose_tile<33>(in, out); }

int main() {
  const size_t size = 1 << 16;
  float *in, *out;
  cudaMalloc(&in, size);
  cudaMalloc(&out, size);
  cudaMemset(in, 0, size);
  contiguous<<<4, 256>>>(in, out);
  shifted<<<4, 256>>>(in, out);
  stride_2<<<4, 256>>>(in, out);
  scatter_8<<<4, 256>>>(in, out);
  broadcast<<<4, 256>>>(in, out);
  bytes<<<4, 256>>>(reinterpret_cast<char*>(in), reinterpret_cast<char*>(out));
  wide<<<4, 256>>>(reinterpret_cast<float4*>(in), reinterpret_cast<float4*>(out));
  ragged_end<<<4, 256>>>(in, out, 900);
  grid_stride<<<2, 128>>>(in, out, 1000);
  tile_unpadded<<<1, dim3(32, 32)>>>(in, out);
  tile_padded<<<1, dim3(32, 32)>>>(in, out);
  const cudaError_t status = cudaDeviceSynchronize();
  cudaFree(in);
  cudaFree(out);
  return status != cudaSuccess;
}
