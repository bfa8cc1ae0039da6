// The driver API's memory, streams and textures, in the context that the runtime uses too.
#include <cuda.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

void must(CUresult result) {
  if (result != CUDA_SUCCESS) std::exit(1);
}

__global__ void add_index(unsigned* values) { values[threadIdx.x] += threadIdx.x; }

__global__ void print_corner(cudaTextureObject_t texture) {
  printf("corner: %.1f\n", tex2D<float>(texture, 1.5F, 1.5F));
}

void work_in_a_stream() {
  constexpr int count = 4;
  constexpr size_t bytes = count * sizeof(unsigned);
  unsigned* values = nullptr;
  cudaMalloc(&values, bytes);
  const auto address = reinterpret_cast<CUdeviceptr>(values);
  unsigned* pinned = nullptr;
  must(cuMemAllocHost(reinterpret_cast<void**>(&pinned), bytes));
  CUstream stream = nullptr;
  must(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  CUevent done = nullptr;
  must(cuEventCreate(&done, CU_EVENT_DISABLE_TIMING));

  must(cuMemsetD32Async(address, 1000, count, stream));
  add_index<<<1, count, 0, stream>>>(values);
  must(cuMemcpyDtoHAsync(pinned, address, bytes, stream));
  const auto print_last = [](void* data) {
    printf("last: %u\n", static_cast<unsigned*>(data)[count - 1]);
  };
  must(cuLaunchHostFunc(stream, print_last, pinned));
  must(cuEventRecord(done, stream));
  must(cuEventSynchronize(done));
  printf("first: %u\n", pinned[0]);

  must(cuEventDestroy(done));
  must(cuStreamDestroy(stream));
  must(cuMemFreeHost(pinned));
  cudaFree(values);
}

// Unlike the runtime, the driver turns bytes into floats from 0 to 1 unless it is told not to.
void read_a_texture() {
  const CUDA_ARRAY_DESCRIPTOR shape{2, 2, CU_AD_FORMAT_UNSIGNED_INT8, 1};
  CUarray array = nullptr;
  must(cuArrayCreate(&array, &shape));
  const unsigned char texels[2][3] = {{0, 0, 0}, {0, 0, 51}};
  CUDA_MEMCPY2D rows{};
  rows.srcMemoryType = CU_MEMORYTYPE_HOST;
  rows.srcHost = texels;
  rows.srcXInBytes = 1;
  rows.srcPitch = sizeof texels[0];
  rows.dstMemoryType = CU_MEMORYTYPE_ARRAY;
  rows.dstArray = array;
  rows.WidthInBytes = rows.Height = 2;
  must(cuMemcpy2D(&rows));

  CUDA_RESOURCE_DESC resource{};
  resource.resType = CU_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = array;
  const CUDA_TEXTURE_DESC rules{};
  CUtexObject texture = 0;
  must(cuTexObjectCreate(&texture, &resource, &rules, nullptr));
  print_corner<<<1, 1>>>(texture);
  must(cuCtxSynchronize());
  must(cuTexObjectDestroy(texture));
  must(cuArrayDestroy(array));
}

void say_if_current(CUcontext context) {
  CUcontext current = nullptr;
  must(cuCtxGetCurrent(&current));
  puts(current == context ? "current" : "not current");
}

int main() {
  must(cuInit(0));
  CUdevice device = 0;
  must(cuDeviceGet(&device, 0));
  int warp_size = 0;
  must(cuDeviceGetAttribute(&warp_size, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));
  printf("warp size: %d\n", warp_size);

  CUcontext primary = nullptr;
  must(cuDevicePrimaryCtxRetain(&primary, device));
  say_if_current(primary);
  work_in_a_stream();
  say_if_current(primary);

  std::thread([primary] {
    say_if_current(primary);
    must(cuCtxPushCurrent(primary));
    read_a_texture();
    must(cuCtxPopCurrent(nullptr));
  }).join();
  must(cuDevicePrimaryCtxRelease(device));
}
