// Process slices of one buffer in several streams, time them, and leave the freeing to a reset.
#include <cassert>
#include <cstdio>

__global__ void twice(float* values, int offset) {
  const int i = offset + blockIdx.x * blockDim.x + threadIdx.x;
  assert(values[i] >= 0);
  values[i] *= 2;
}

int main() {
  const int streams = 4, chunk = 192;
  const size_t bytes = chunk * sizeof(float);
  float *host, *device, milliseconds;
  cudaStream_t stream[streams];
  cudaEvent_t start, stop;
  cudaMallocHost((void**)&host, streams * bytes);
  cudaMalloc((void**)&device, streams * bytes);
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  for (int s = 0; s < streams; ++s) {
    // The host fills one slice while the earlier ones are in flight.
    for (int i = s * chunk; i < (s + 1) * chunk; ++i) host[i] = i;
    cudaStreamCreate(&stream[s]);
    cudaMemcpyAsync(device + s * chunk, host + s * chunk, bytes, cudaMemcpyHostToDevice, stream[s]);
    twice<<<chunk / 64, 64, 0, stream[s]>>>(device, s * chunk);
  }
  for (int s = 0; s < streams; ++s)
    cudaMemcpyAsync(host + s * chunk, device + s * chunk, bytes, cudaMemcpyDeviceToHost, stream[s]);
  cudaEventRecord(stop);  // the default stream waits for the others
  cudaEventSynchronize(stop);
  const cudaError_t timed = cudaEventElapsedTime(&milliseconds, start, stop);
  printf("%g %s\n", host[streams * chunk - 1], cudaGetErrorString(timed));
  cudaDeviceReset();
}
