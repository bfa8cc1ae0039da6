#include <cuda.h>
#include <nvrtc.h>

#include <string>

// The directive gives the kernel's lines the places that they have in this file.
const std::string source = "#line " + std::to_string(__LINE__ + 1) + " \"" __FILE__ "\"" R"(
extern "C" __global__ void fill(int* values) {
  values[threadIdx.x] = 1;  // <- here: out_of_bounds
})";

int main() {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, source.c_str(), "fill.cu", 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 0, nullptr);
  size_t bytes;
  nvrtcGetPTXSize(program, &bytes);
  std::string image(bytes, '\0');
  nvrtcGetPTX(program, image.data());

  CUcontext context;
  CUmodule module;
  CUfunction fill;
  CUdeviceptr values;
  cuInit(0);
  cuCtxCreate(&context, nullptr, 0, 0);
  cuModuleLoadData(&module, image.c_str());
  cuModuleGetFunction(&fill, module, "fill");
  cuMemAlloc(&values, 30 * sizeof(int));
  void* arguments[] = {&values};
  cuLaunchKernel(fill, 1, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr);
  cuCtxDestroy(context);
}
