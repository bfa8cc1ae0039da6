// Prints what the CUDA runtime answers to edge-case calls, one fact a line.
// A faithful stand-in for the runtime prints the same lines.
#include <cuda_runtime.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

__global__ void nothing() {}
__global__ void store(int* p, int v) { *p = v; }

void fact(const char* what, cudaError_t returned) {
  const cudaError_t last = cudaGetLastError();
  std::printf("%s: returns %s, last error %s\n", what, cudaGetErrorName(returned),
              cudaGetErrorName(last));
}
void launch(const char* what, dim3 grid, dim3 block, size_t shared = 0) {
  nothing<<<grid, block, shared>>>();
  const cudaError_t peek = cudaPeekAtLastError(), sync = cudaDeviceSynchronize();
  const cudaError_t first = cudaGetLastError(), second = cudaGetLastError();
  std::printf("launch %s: peek %s, sync %s, get %s, get again %s\n", what, cudaGetErrorName(peek),
              cudaGetErrorName(sync), cudaGetErrorName(first), cudaGetErrorName(second));
}
int type_of(const void* p) {
  cudaPointerAttributes a{};
  cudaPointerGetAttributes(&a, p);
  return static_cast<int>(a.type);
}

int main() {
  int *d = nullptr, *e = nullptr, *pinned = nullptr;
  int* heap = static_cast<int*>(std::calloc(4096, sizeof(int)));
  void* p = heap;
  fact("malloc 0 bytes", cudaMalloc(&p, 0));
  std::printf("malloc 0 bytes gives null: %d\n", p == nullptr);
  fact("malloc 2^50 bytes", cudaMalloc(&p, size_t{1} << 50));
  fact("malloc into null", cudaMalloc(static_cast<void**>(nullptr), 16));
  fact("malloc", cudaMalloc(&d, 1024));
  fact("malloc again", cudaMalloc(&e, 1024));
  std::printf("aligned to 256: %d\n", reinterpret_cast<uintptr_t>(e) % 256 == 0);
  fact("mallocHost", cudaMallocHost(&pinned, 1024));
  std::printf("pointer types: heap %d, pinned %d, device %d\n", type_of(heap), type_of(pinned),
              type_of(d));
  fact("free null", cudaFree(nullptr));
  fact("free heap pointer", cudaFree(heap));
  fact("free interior pointer", cudaFree(d + 1));
  fact("freeHost device pointer", cudaFreeHost(d));
  fact("freeHost heap pointer", cudaFreeHost(heap));
  fact("memset", cudaMemset(d, 1, 1024));
  fact("memset past the end", cudaMemset(d, 1, 1028));
  fact("memset heap pointer", cudaMemset(heap, 0, 16));
  fact("memcpy 0 bytes of null", cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  fact("memcpy to null", cudaMemcpy(nullptr, heap, 16, cudaMemcpyHostToDevice));
  fact("memcpy past the end, up", cudaMemcpy(d, heap, 1028, cudaMemcpyHostToDevice));
  fact("memcpy past the end, down", cudaMemcpy(heap, d, 1028, cudaMemcpyDeviceToHost));
  fact("memcpy heap<-device marked HostToDevice", cudaMemcpy(heap, d, 16, cudaMemcpyHostToDevice));
  fact("memcpy device<-heap marked DeviceToHost", cudaMemcpy(d, heap, 16, cudaMemcpyDeviceToHost));
  fact("memcpy device<-device marked HostToDevice", cudaMemcpy(e, d, 16, cudaMemcpyHostToDevice));
  fact("memcpy device<-pinned marked DeviceToHost",
       cudaMemcpy(e, pinned, 16, cudaMemcpyDeviceToHost));
  fact("memcpy bad kind", cudaMemcpy(d, heap, 16, static_cast<cudaMemcpyKind>(7)));
  fact("memcpy Default", cudaMemcpy(heap, d, 16, cudaMemcpyDefault));
  std::printf("memset works on bytes: %#x\n", heap[0]);
  launch("1x1024", 1, 1024);
  launch("1x1025", 1, 1025);
  launch("0 blocks", 0, 32);
  launch("0 threads", 1, 0);
  launch("block 32x32x2", 1, dim3(32, 32, 2));
  launch("block z 65", 1, dim3(1, 1, 65));
  launch("grid y 65536", dim3(1, 65536), 1);
  launch("48 KiB shared", 1, 32, 48 * 1024);
  launch("49 KiB shared", 1, 32, 49 * 1024);
  nothing<<<1, 1025>>>();
  store<<<1, 1>>>(d, 5);
  std::printf("a launch error outlives a good launch: %s\n", cudaGetErrorName(cudaGetLastError()));
  fact("setDevice 99", cudaSetDevice(99));
  cudaEvent_t never, untimed;
  float ms = 0;
  cudaEventCreate(&never);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  fact("query unrecorded event", cudaEventQuery(never));
  fact("elapsed of unrecorded events", cudaEventElapsedTime(&ms, never, never));
  cudaEventRecord(untimed);
  cudaEventSynchronize(untimed);
  fact("elapsed of untimed events", cudaEventElapsedTime(&ms, untimed, untimed));
  fact("hostRegister", cudaHostRegister(heap, 4096, cudaHostRegisterDefault));
  fact("hostRegister twice", cudaHostRegister(heap, 4096, cudaHostRegisterDefault));
  fact("hostUnregister", cudaHostUnregister(heap));
  fact("hostUnregister twice", cudaHostUnregister(heap));
  store<<<1, 1>>>(pinned, 42);
  fact("kernel writes pinned memory", cudaDeviceSynchronize());
  std::printf("pinned value: %d\n", *pinned);
  fact("free", cudaFree(e));
  fact("free twice", cudaFree(e));
  fact("free pinned pointer", cudaFree(pinned));

  store<<<1, 1>>>(nullptr, 1);
  fact("sync after a null store", cudaDeviceSynchronize());
  fact("sync again", cudaDeviceSynchronize());
  fact("malloc after it", cudaMalloc(&p, 16));
  fact("memcpy after it", cudaMemcpy(heap, d, 16, cudaMemcpyDeviceToHost));
  fact("free after it", cudaFree(d));
  std::free(heap);
}
