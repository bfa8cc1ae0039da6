// The cure says: Each further thread needs cuCtxSetCurrent.
#include <cuda.h>
#include <nvrtc.h>

#include <string>
#include <thread>

int main() {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, "extern \"C\" __global__ void idle() {}", "idle.cu", 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 0, nullptr);
  size_t bytes;
  nvrtcGetPTXSize(program, &bytes);
  std::string image(bytes, '\0');
  nvrtcGetPTX(program, image.data());

  CUcontext context;
  CUmodule module;
  CUfunction idle;
  cuInit(0);
  cuCtxCreate(&context, nullptr, 0, 0);
  cuModuleLoadData(&module, image.c_str());
  cuModuleGetFunction(&idle, module, "idle");
  std::thread([idle] {
    cuLaunchKernel(idle, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);  // <- here: failed_call
  }).join();
  cuCtxDestroy(context);
}
