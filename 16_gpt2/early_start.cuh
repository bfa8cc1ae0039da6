// From compute capability 9.0 on, a kernel may start before the one in front of it has ended. CUDA
// calls this a programmatic dependent launch. On older cards these functions change nothing.
#pragma once

#include <cuda_runtime.h>

#include "../common/capability.cuh"
#include "../common/cuda_check.cuh"

// Until it calls this, the kernel must touch nothing but data that no kernel writes.
__device__ inline void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();  // now the next kernel may start, and wait in its turn
#endif
}

struct LaunchShape {
  unsigned blocks;
  unsigned threads;
  cudaStream_t stream;
};

// Like kernel<<<blocks, threads, 0, stream>>>(arguments...), for a kernel that calls the above.
template <typename Kernel, typename... Arguments>
void launch_early(Kernel* kernel, LaunchShape shape, Arguments... arguments) {
  static const bool is_possible = running_capability() >= hopper;
  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{shape.blocks, shape.threads, 0,
                                  shape.stream, &early,        is_possible};
  CUDA_CHECK(cudaLaunchKernelEx(&launch, kernel, arguments...));
}
