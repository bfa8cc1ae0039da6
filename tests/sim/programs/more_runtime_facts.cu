// More of the runtime's answers, one fact a line: streams, symbols, pitches and sticky errors.
#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

__constant__ int table[4];
__device__ int total;
int host_variable;

__global__ void store(int* target, int value) { *target = value; }
__global__ void __launch_bounds__(64) bounded() {}
__global__ void use_shared(int* out) {
  extern __shared__ int scratch[];
  scratch[0] = 1;
  *out = scratch[0];
}

void fact(const char* what, cudaError_t returned) {
  const cudaError_t last = cudaGetLastError();
  std::printf("%s: returns %s, last error %s\n", what, cudaGetErrorName(returned),
              cudaGetErrorName(last));
  std::fflush(stdout);
}

void launch_fact(const char* what) { fact(what, cudaPeekAtLastError()); }

void symbol_facts(int* host) {
  const auto to_device = cudaMemcpyHostToDevice;
  fact("toSymbol", cudaMemcpyToSymbol(table, host, 16));
  fact("toSymbol past the end", cudaMemcpyToSymbol(table, host, 16, 4));
  fact("toSymbol by address", cudaMemcpyToSymbol(&total, host, 4));
  fact("toSymbol of a host variable", cudaMemcpyToSymbol(host_variable, host, 4));
  fact("toSymbol marked DeviceToHost",
       cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
  fact("fromSymbol marked HostToDevice", cudaMemcpyFromSymbol(host, table, 4, 0, to_device));
  fact("memcpy to a symbol's name", cudaMemcpy(&total, host, 4, to_device));
  fact("memset of a symbol's name", cudaMemset(&total, 0, 4));
}

void memory_facts(int* host, int* device) {
  void* pointer = nullptr;
  size_t pitch = 0;
  fact("mallocPitch", cudaMallocPitch(&pointer, &pitch, 100, 3));
  std::printf("pitch of 100 bytes: %zu\n", pitch);
  fact("memcpy2D wider than a pitch",
       cudaMemcpy2D(pointer, pitch, host, 50, 100, 3, cudaMemcpyHostToDevice));
  fact("memcpy2D of too many rows",
       cudaMemcpy2D(pointer, pitch, host, 100, 100, 4, cudaMemcpyHostToDevice));
  fact("memset2D wider than the pitch", cudaMemset2D(pointer, pitch, 0, pitch + 1, 2));
  cudaFree(pointer);
  fact("memcpy from a freed buffer", cudaMemcpy(host, pointer, 4, cudaMemcpyDeviceToHost));
  fact("memcpy heap<-device marked HostToHost", cudaMemcpy(host, device, 4, cudaMemcpyHostToHost));
  fact("memcpy heap<-device marked DeviceToDevice",
       cudaMemcpy(host, device, 4, cudaMemcpyDeviceToDevice));
  fact("memcpy heap<-heap marked DeviceToHost",
       cudaMemcpy(host, host + 1, 4, cudaMemcpyDeviceToHost));
  fact("mallocManaged 0 bytes", cudaMallocManaged(&pointer, 0));
  fact("mallocHost 0 bytes", cudaMallocHost(&pointer, 0));
  fact("freeHost null", cudaFreeHost(nullptr));
  fact("hostGetDevicePointer of heap", cudaHostGetDevicePointer(&pointer, host, 0));
  fact("hostRegister 0 bytes", cudaHostRegister(host, 0, 0));
  fact("hostRegister of device memory", cudaHostRegister(device, 4, 0));
  cudaMallocManaged(&pointer, 64);
  fact("freeHost managed", cudaFreeHost(pointer));
  fact("free managed", cudaFree(pointer));
}

void launch_facts(int* device) {
  const auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  bounded<<<1, 65>>>();
  launch_fact("launch past its bounds");
  use_shared<<<1, 1, 60000>>>(device);
  launch_fact("launch with 60000 shared bytes");
  fact("opt in", cudaFuncSetAttribute(use_shared, limit, 60000));
  use_shared<<<1, 1, 60000>>>(device);
  launch_fact("the same after opting in");
  fact("opt in to a megabyte", cudaFuncSetAttribute(use_shared, limit, 1 << 20));
}

void stream_facts() {
  cudaStream_t stream = nullptr;
  cudaEvent_t never = nullptr;
  cudaDeviceSynchronize();
  cudaStreamCreate(&stream);
  cudaEventCreate(&never);
  fact("query an idle stream", cudaStreamQuery(stream));
  fact("wait for an unrecorded event", cudaStreamWaitEvent(stream, never));
  fact("synchronise an unrecorded event", cudaEventSynchronize(never));
  fact("record a null event", cudaEventRecord(nullptr));
  fact("destroy a null event", cudaEventDestroy(nullptr));
  fact("destroy the default stream", cudaStreamDestroy(nullptr));
  cudaEventDestroy(never);
  cudaStreamDestroy(stream);
}

void sticky_facts(int* device) {
  store<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(device) + 1), 1);
  fact("sync after a misaligned store", cudaDeviceSynchronize());
  std::printf("last error once more: %s\n", cudaGetErrorName(cudaGetLastError()));
  store<<<1, 1>>>(device, 1);
  launch_fact("launch after it");
  int number = 0;
  fact("getDeviceCount after it", cudaGetDeviceCount(&number));
  fact("getDevice after it", cudaGetDevice(&number));
  fact("getAttribute after it", cudaDeviceGetAttribute(&number, cudaDevAttrWarpSize, 0));
  fact("free null after it", cudaFree(nullptr));
  fact("reset after it", cudaDeviceReset());
  fact("malloc after the reset", cudaMalloc(&device, 4));
}

int main() {
  std::vector<int> host(1024);
  int* device = nullptr;
  cudaMalloc(&device, 1024);
  symbol_facts(host.data());
  memory_facts(host.data(), device);
  launch_facts(device);
  stream_facts();
  sticky_facts(device);
}
