// Atomic objects, complex numbers, a group's copy and scan, NVTX and the profiler's switch.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

#include <cstdio>
#include <cuda/atomic>

namespace cg = cooperative_groups;
__managed__ int values[32], message, is_sent, received, total;

__global__ void scan() {
  __shared__ int staged[32];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, staged, values, sizeof staged);
  cg::wait(block);
  const int sum = cg::inclusive_scan(cg::tiled_partition<32>(block), staged[31 - threadIdx.x]);
  values[threadIdx.x] = sum;
  cuda::atomic_ref<int, cuda::thread_scope_device>(total).fetch_add(1);
}

__global__ void send() {
  cuda::atomic_ref<int, cuda::thread_scope_device> flag(is_sent);
  if (blockIdx.x == 0) {
    const cuComplex product = cuCmulf(make_cuComplex(1, 2), make_cuComplex(11, -2));
    message = static_cast<int>(cuCabsf(product));
    flag.store(1, cuda::memory_order_release);
  } else {
    while (flag.load(cuda::memory_order_acquire) == 0) continue;
    received = message;
  }
}

int main() {
  for (int i = 0; i < 32; ++i) values[i] = i;
  cudaProfilerStart();
  nvtxRangePushA("kernels");
  scan<<<1, 32>>>();
  send<<<2, 1>>>();
  cudaDeviceSynchronize();
  nvtxRangePop();
  cudaProfilerStop();
  printf("%d %d %d %d\n", values[1], values[31], total, received);
}
