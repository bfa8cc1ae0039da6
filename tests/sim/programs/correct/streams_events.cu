// Upload, compute and download in three streams that are chained with events.
#include <cuda_runtime.h>
#include <cstdio>

__global__ void square_plus_one(int* v) { v[threadIdx.x] = v[threadIdx.x] * v[threadIdx.x] + 1; }

int main() {
  const int chunks = 2, per = 64;
  const size_t bytes = per * sizeof(int);
  int *host, *dev;
  cudaMallocHost(&host, chunks * bytes);
  cudaMalloc(&dev, chunks * bytes);
  for (int i = 0; i < chunks * per; i++) host[i] = i;
  cudaStream_t up, work, down;
  cudaStreamCreate(&up);
  cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
  cudaStreamCreate(&down);
  cudaEvent_t uploaded, computed, finished;
  cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming);
  cudaEventCreateWithFlags(&computed, cudaEventDisableTiming);
  cudaEventCreate(&finished);
  for (int c = 0; c < chunks; c++) {
    cudaMemcpyAsync(dev + c * per, host + c * per, bytes, cudaMemcpyHostToDevice, up);
    cudaEventRecord(uploaded, up);
    cudaStreamWaitEvent(work, uploaded, 0);
    square_plus_one<<<1, per, 0, work>>>(dev + c * per);
    cudaEventRecord(computed, work);
    cudaStreamWaitEvent(down, computed);
    cudaMemcpyAsync(host + c * per, dev + c * per, bytes, cudaMemcpyDeviceToHost, down);
  }
  cudaEventRecord(finished, down);
  cudaEventSynchronize(finished);
  printf("%d %d %d\n", host[0], host[64], host[127]);
  cudaEventDestroy(uploaded);
  cudaEventDestroy(computed);
  cudaEventDestroy(finished);
  cudaStreamDestroy(up);
  cudaStreamDestroy(work);
  cudaStreamDestroy(down);
  cudaFree(dev);
  cudaFreeHost(host);
  return 0;
}
