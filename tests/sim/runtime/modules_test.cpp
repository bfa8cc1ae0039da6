// Kernels that a program loads through the driver API, from a file or from NVRTC.
#include <string>
#include <vector>

#include "snippet.hpp"

using lab::testing::Snippet;

namespace {

const std::string module_loader = R"(
#include <cuda.h>
#include <nvrtc.h>
#include <string>
CUmodule load(CUmodule module = nullptr) {
  if (const char* file = getenv("MODULE")) return cuModuleLoad(&module, file), module;
  nvrtcProgram program;
  nvrtcCreateProgram(&program, getenv("SOURCE"), getenv("NAME"), 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 0, nullptr);
  size_t bytes;
  nvrtcGetPTXSize(program, &bytes);
  std::string image(bytes, 0);
  nvrtcGetPTX(program, image.data());
  return cuModuleLoadData(&module, image.c_str()), module;
}
int main() {
  CUcontext context;
  CUfunction kernel;
  CUdeviceptr value;
  void* arguments[] = {&value};
  cuInit(0);
  cuCtxCreate(&context, 0, 0);
  if (cuModuleGetFunction(&kernel, load(), "race")) return 1;
  cuMemAlloc(&value, 4);
  cuLaunchKernel(kernel, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr);
  cuCtxDestroy(context);
})";

const std::string racy_kernel =
    "extern \"C\" __global__ void race(int* value) {\n*value = threadIdx.x; }";

lab::ProcessResult compile_beside(const Snippet& snippet, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {LAB_BIN_DIR "/cudasim-compile", LAB_CXX});
  lab::Command command(arguments);
  command.folder = snippet.folder();
  return lab::run_process(command);
}

}  // namespace

TEST_CASE("a loaded kernel is checked, and what cannot be loaded gets one line") {
  static const Snippet program(module_loader);
  const auto load_file = [](const std::string& name, const std::string& text) {
    lab::write_file(program.folder() / name, text);
    return program.run({{"MODULE", name}});
  };

  SECTION("a module from the compiler names its own file") {
    lab::write_file(program.folder() / "race.cu", racy_kernel);
    REQUIRE(compile_beside(program, {"-fatbin", "race.cu"}).ok());
    CHECK_THAT(program.run({{"MODULE", "race.fatbin"}}).err,
               ContainsSubstring("race.cu:2: error: race in global memory"));
  }
  SECTION("NVRTC's source is quoted, even if a file has its name") {
    const std::string messages = program.run({{"SOURCE", racy_kernel}, {"NAME", "a.cu"}}).err;
    CHECK_THAT(messages, ContainsSubstring("a.cu (2):2: error: race in global memory") &&
                             ContainsSubstring("2 | *value = threadIdx.x; }"));
  }
  SECTION("NVRTC passes on the compiler's refusal") {
    const auto result = program.run({{"SOURCE", "__device__ int f() { return __vadd2(1, 2); }"}});
    CHECK(result.err ==
          "a.cu:8: error: at default_program:1, SIMD on the bytes of a word is not simulated; "
          "use --gpu\n");
    CHECK(result.exit_code == 2);
  }
  SECTION("NVIDIA's PTX, cubins and fat binaries are refused") {
    for (const char* start : {"//\n.version 9.0\n.target sm_80\n", "\177ELF", "\x50\xED\x55\xBA"}) {
      const auto result = load_file("real", start);
      CHECK(result.err ==
            "a.cu:5: error: loading NVIDIA's machine code or PTX is not simulated; use --gpu\n");
      CHECK(result.exit_code == 2);
    }
  }
  SECTION("a kernel's source is no module") {
    CHECK_THAT(load_file("source", racy_kernel).err, ContainsSubstring("CUDA_ERROR_INVALID_IMAGE"));
  }
  SECTION("an exercise's answer may load no kernels") {
    CHECK_THAT(compile_beside(program, {"--own-kernels", "-c", "a.cu"}).err,
               ContainsSubstring("the driver API and NVRTC may not be used here"));
  }
}
