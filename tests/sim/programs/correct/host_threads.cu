// Give each host thread a stream of its own, and collect the results in callbacks.
#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

std::atomic<int> total{0};

__global__ void fill(int* values, int value) { values[threadIdx.x] = value; }

void CUDART_CB collect(void* values) { total += static_cast<int*>(values)[31]; }

void work(int value) {
  cudaStream_t stream;
  int *device, *host;
  cudaStreamCreate(&stream);
  cudaMallocHost(&host, 32 * sizeof(int));
  cudaMallocAsync(&device, 32 * sizeof(int), stream);
  fill<<<1, 32, 0, stream>>>(device, value);
  cudaMemcpyAsync(host, device, 32 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaLaunchHostFunc(stream, collect, host);
  cudaFreeAsync(device, stream);
  while (cudaStreamQuery(stream) == cudaErrorNotReady) std::this_thread::yield();
  total += host[0];
  cudaFreeHost(host);
  cudaStreamDestroy(stream);
}

int main() {
  std::vector<std::thread> threads;
  for (int i = 1; i <= 4; ++i) threads.emplace_back(work, i);
  for (std::thread& thread : threads) thread.join();
  printf("%d\n", total.load());
}
