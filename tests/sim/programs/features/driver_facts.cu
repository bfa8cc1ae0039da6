// What the driver API and NVRTC answer to calls that are wrong.
#include <cuda.h>
#include <nvrtc.h>

#include <cstdio>
#include <string>

void say(const char* what, CUresult result) {
  const char* name = nullptr;
  cuGetErrorName(result, &name);
  printf("%s: %s\n", what, name);
}

void say(const char* what, nvrtcResult result) {
  printf("%s: %s\n", what, nvrtcGetErrorString(result));
}

void compile_wrongly() {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, "\n__global__ void f() { missing = 1; }", "wrong.cu", 0, nullptr,
                     nullptr);
  const char* option = "--no-such-option";
  say("an unknown option", nvrtcCompileProgram(program, 1, &option));
  say("an undeclared name", nvrtcCompileProgram(program, 0, nullptr));
  size_t bytes = 0;
  nvrtcGetProgramLogSize(program, &bytes);
  std::string log(bytes, '\0');
  nvrtcGetProgramLog(program, log.data());
  printf("the log starts with %.8s\n", log.c_str());
  nvrtcDestroyProgram(&program);
  say("a destroyed program", nvrtcCompileProgram(program, 0, nullptr));
}

std::string compile_store() {
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, R"(extern "C" __global__ void store(int* to) { *to = 1; })", nullptr,
                     0, nullptr, nullptr);
  const char* symbol = nullptr;
  say("a name before compiling", nvrtcGetLoweredName(program, "store", &symbol));
  say("compiling", nvrtcCompileProgram(program, 0, nullptr));
  say("a name added too late", nvrtcAddNameExpression(program, "store"));
  size_t bytes = 0;
  nvrtcGetPTXSize(program, &bytes);
  std::string image(bytes, '\0');
  nvrtcGetPTX(program, image.data());
  nvrtcDestroyProgram(&program);
  return image;
}

void start_wrongly() {
  CUdevice device = 0;
  CUdeviceptr buffer = 0;
  say("a device before cuInit", cuDeviceGet(&device, 0));
  say("cuInit", cuInit(0));
  say("a device that is not there", cuDeviceGet(&device, 99));
  say("memory without a context", cuMemAlloc(&buffer, 4));
  say("popping no context", cuCtxPopCurrent(nullptr));
}

void use_memory_wrongly() {
  CUdeviceptr buffer = 0;
  say("no bytes", cuMemAlloc(&buffer, 0));
  say("too many bytes", cuMemAlloc(&buffer, size_t{1} << 44));
  cuMemAlloc(&buffer, 16);
  say("a misaligned memset", cuMemsetD32(buffer + 1, 0, 1));
  say("freeing", cuMemFree(buffer));
  say("freeing again", cuMemFree(buffer));
}

void launch_wrongly(const std::string& image) {
  CUmodule module = nullptr;
  say("a file that is not there", cuModuleLoad(&module, "no such file.cubin"));
  say("loading", cuModuleLoadData(&module, image.c_str()));
  CUdeviceptr pointer = 0;
  say("an unknown variable", cuModuleGetGlobal(&pointer, nullptr, module, "other"));
  CUfunction store = nullptr;
  say("an unknown kernel", cuModuleGetFunction(&store, module, "other"));
  cuModuleGetFunction(&store, module, "store");

  CUdeviceptr null = 0;
  void* arguments[] = {&null};
  const auto launch = [&](unsigned blocks, unsigned threads) {
    return cuLaunchKernel(store, blocks, 1, 1, threads, 1, 1, 0, nullptr, arguments, nullptr);
  };
  say("no blocks", launch(0, 1));
  say("too many threads", launch(1, 2048));
  say("a launch that stores through null", launch(1, 1));
  say("waiting for it", cuCtxSynchronize());
  say("memory after it", cuMemAlloc(&pointer, 4));
}

int main() {
  start_wrongly();  // first, as NVRTC calls cuInit itself
  compile_wrongly();
  const std::string image = compile_store();
  CUcontext context = nullptr;
  cuCtxCreate(&context, nullptr, 0, 0);
  use_memory_wrongly();
  launch_wrongly(image);
}
