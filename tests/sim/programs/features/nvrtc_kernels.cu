// Kernels that NVRTC compiles while the program runs, and that the driver API loads and launches.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>

constexpr const char* header = "struct Line { float slope; double offset; };";

constexpr const char* source = R"(
#include "line.h"

__constant__ int weights[4];
__device__ int launches = 10;

extern "C" __global__ void weigh(int* total) {
  extern __shared__ int terms[];
  terms[threadIdx.x] = FACTOR * weights[threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0) return;
  *total = terms[0] + terms[1] + terms[2] + terms[3];
  printf("launch %d\n", ++launches);
}

namespace shapes {
template <typename T>
__global__ void draw(char first, Line line, T* values) {
  values[threadIdx.x] = line.slope * (first + threadIdx.x) + line.offset;
}
}
)";

constexpr const char* instance = "shapes::draw<int>";

// Both kinds of result are 0 for a success.
void must(int result) {
  if (result != 0) std::exit(1);
}

struct Compiled {
  std::string image, instance_symbol;
};

Compiled compile() {
  nvrtcProgram program = nullptr;
  const char* header_name = "line.h";
  must(nvrtcCreateProgram(&program, source, "kernels.cu", 1, &header, &header_name));
  must(nvrtcAddNameExpression(program, instance));
  const char* options[] = {"--gpu-architecture=compute_75", "-DFACTOR=3", "--use_fast_math"};
  must(nvrtcCompileProgram(program, 3, options));

  size_t bytes = 0;
  must(nvrtcGetPTXSize(program, &bytes));
  std::string image(bytes, '\0');
  must(nvrtcGetPTX(program, image.data()));
  const char* symbol = nullptr;
  must(nvrtcGetLoweredName(program, instance, &symbol));
  Compiled compiled{image, symbol};
  must(nvrtcDestroyProgram(&program));
  return compiled;
}

void weigh(CUmodule module, CUdeviceptr total, int last_weight) {
  CUdeviceptr weights = 0;
  size_t bytes = 0;
  must(cuModuleGetGlobal(&weights, &bytes, module, "weights"));
  const int values[] = {1, 2, 3, last_weight};
  must(cuMemcpyHtoD(weights, values, bytes));

  CUfunction kernel = nullptr;
  must(cuModuleGetFunction(&kernel, module, "weigh"));
  void* arguments[] = {&total};
  must(cuLaunchKernel(kernel, 1, 1, 1, 4, 1, 1, sizeof values, nullptr, arguments, nullptr));
  must(cuCtxSynchronize());
  int result = 0;
  must(cuMemcpyDtoH(&result, total, sizeof result));
  printf("%zu bytes of weights give %d\n", bytes, result);
}

void draw_with_packed_arguments(CUfunction kernel, CUdeviceptr values) {
  struct {
    char first;
    struct {
      float slope;
      double offset;
    } line;
    CUdeviceptr values;
  } packed{5, {2, 100}, values};
  size_t bytes = sizeof packed;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   CU_LAUNCH_PARAM_END};
  must(cuLaunchKernel(kernel, 1, 1, 1, 2, 1, 1, 0, nullptr, nullptr, extra));
  int drawn[2] = {};
  must(cuMemcpyDtoH(drawn, values, sizeof drawn));
  printf("drawn: %d %d\n", drawn[0], drawn[1]);
}

int main() {
  const Compiled compiled = compile();
  puts(compiled.instance_symbol.c_str());

  CUcontext context = nullptr;
  must(cuInit(0));
  must(cuCtxCreate(&context, nullptr, 0, 0));
  CUdeviceptr results = 0;
  must(cuMemAlloc(&results, 2 * sizeof(int)));

  // Each load of an image has variables of its own.
  CUmodule first = nullptr, second = nullptr;
  must(cuModuleLoadData(&first, compiled.image.c_str()));
  must(cuModuleLoadDataEx(&second, compiled.image.c_str(), 0, nullptr, nullptr));
  weigh(first, results, 4);
  weigh(first, results, 5);
  weigh(second, results, 6);
  must(cuModuleUnload(first));

  CUfunction draw = nullptr;
  must(cuModuleGetFunction(&draw, second, compiled.instance_symbol.c_str()));
  draw_with_packed_arguments(draw, results);

  // The buffer and the second module go with their context, and are no leak.
  must(cuCtxDestroy(context));
}
