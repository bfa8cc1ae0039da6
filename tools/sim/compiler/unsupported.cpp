#include "unsupported.hpp"

#include <sstream>

#include "refusal.hpp"
#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

struct Feature {
  std::string_view name;
  std::initializer_list<std::string_view> prefixes;
};

// The first match counts.
const std::initializer_list<Feature> header_features = {
    {"Thrust", {"thrust/"}},
    {"CUB", {"cub/"}},
    {"cuBLAS", {"cublas.h", "cublas_", "cublasLt.h", "cublasXt.h"}},
    {"cuRAND", {"curand.h", "curand_"}},
    {"cuFFT", {"cufft.h", "cufftXt.h", "cufftw.h"}},
    {"cuSPARSE", {"cusparse.h", "cusparse_v2.h"}},
    {"cuSOLVER", {"cusolverDn.h", "cusolverSp.h"}},
    {"cuDNN", {"cudnn.h"}},
    {"NCCL", {"nccl.h"}},
    {"NPP", {"npp.h", "nppi.h", "npps.h"}},
    {"NVML", {"nvml.h"}},
    {"NVRTC", {"nvrtc.h"}},
    {"NVTX", {"nvToolsExt.h", "nvtx3/"}},
    {"CUTLASS", {"cutlass/", "cute/"}},
    {"half precision", {"cuda_fp16.h"}},
    {"bfloat16", {"cuda_bf16.h"}},
    {"narrow floating point", {"cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h"}},
    {"cuComplex", {"cuComplex.h"}},
    {"the cooperative groups API", {"cooperative_groups.h", "cooperative_groups/"}},
    {"the tensor core API", {"mma.h"}},
    {"asynchronous copying in kernels", {"cuda_pipeline.h", "cuda_awbarrier.h"}},
    {"graphics interoperability", {"cuda_gl_interop.h", "cudaGL.h", "cuda_egl_interop.h"}},
    {"texture memory", {"texture_fetch_functions.h", "texture_types.h", "cuda_texture_types.h"}},
    {"libcu++",
     {"cuda/std/", "cuda/atomic", "cuda/barrier", "cuda/pipeline", "cuda/semaphore", "cuda/latch",
      "cuda/functional", "cuda/ptx", "cuda/stream_ref", "cuda/memory_resource"}},
};

const std::initializer_list<Feature> name_features = {
    {"graphics interoperability", {"cudaGraphics", "cudaGL"}},
    {"the graph API",
     {"cudaGraph", "cudaStreamBeginCapture", "cudaStreamEndCapture", "cudaStreamCapture",
      "cudaStreamIsCapturing", "cudaKernelNodeParams"}},
    {"texture memory",
     {"tex1D", "tex2D", "tex3D", "texCubemap", "cudaTexture", "cudaCreateTextureObject",
      "cudaBindTexture", "cudaResourceDesc", "cudaChannelFormat", "cudaCreateChannelDesc",
      "cudaArray", "cudaMallocArray", "cudaMalloc3DArray"}},
    {"surface memory", {"surf1D", "surf2D", "surf3D", "cudaSurface", "cudaCreateSurfaceObject"}},
    {"half precision", {"__half", "__float2half"}},
    {"the cooperative groups API", {"cudaLaunchCooperativeKernel"}},
    {"cudaLaunchKernel", {"cudaLaunchKernel", "cudaLaunchConfig", "cudaLaunchAttribute"}},
    {"SIMD on the bytes of a word",
     {"__vadd", "__vsub", "__vabs", "__vavg", "__vcmp", "__vmax", "__vmin", "__vsad", "__vset"}},
    {"access between GPUs",
     {"cudaErrorPeerAccess", "cudaDeviceEnablePeer", "cudaDeviceDisablePeer", "cudaMemcpyPeer"}},
    {"the cluster API", {"__cluster"}},
    {"sharing memory between processes", {"cudaIpc"}},
    {"the memory pool API", {"cudaMemPool", "cudaDeviceGetDefaultMemPool", "cudaMallocFromPool"}},
    // As GCC and Clang name the object of cudasim/launch.h that could not take the arguments.
    {"a reference parameter of an overloaded or variadic kernel",
     {"(cudasim::Launcher", "cudasim::Launcher", "LauncherByAddress<"}},
    {"the driver API",
     {"cuInit", "cuDevice", "cuDriver", "cuCtx", "cuMem", "cuModule", "cuLaunch", "cuStream",
      "cuEvent", "cuGetError", "CUresult", "CUdevice", "CUcontext", "CUmodule", "CUfunction",
      "CUstream", "CUevent", "CUDA_SUCCESS"}},
};

void refuse_if_listed(const std::initializer_list<Feature>& features, std::string_view text,
                      const std::string& place) {
  for (const Feature& feature : features) {
    for (const std::string_view prefix : feature.prefixes) {
      if (starts_with(text, prefix)) throw not_simulated(place, feature.name);
    }
  }
}

// `asm volatile("" ::: "memory")` holds no instruction, and means the same to every compiler.
bool is_assembly(const Source& source, std::size_t i) {
  if (!source[i].is_any({"asm", "__asm", "__asm__"})) return false;
  const std::size_t open = source[i + 1].is("(") ? i + 1 : i + 2;
  return !source[open + 1].is("\"\"");
}

// "file:line:column" without the column.
std::string without_column(std::string_view place) {
  const std::string_view shorter = place.substr(0, place.rfind(':'));
  return std::string(!shorter.empty() && is_digit(shorter.back()) ? shorter : place);
}

void refuse_quoted_names(std::string_view message, const std::string& place) {
  for (std::size_t i = 1; i < message.size(); ++i) {
    const bool after_quote = message[i - 1] == '\'' || ends_with(message.substr(0, i), "‘");
    // These two are what cudaStream_t and cudaEvent_t point to, and no use of the driver API.
    const std::string_view name = message.substr(i);
    if (after_quote && !starts_with(name, "CUstream_st") && !starts_with(name, "CUevent_st")) {
      refuse_if_listed(name_features, name, place);
    }
  }
}

}  // namespace

void refuse_unsupported_headers(const Source& source) {
  for (const Directive& directive : source.directives()) {
    const std::size_t open = directive.text.find_first_of("<\"");
    if (starts_with(directive.text, "#include") && open != std::string_view::npos &&
        !directive.position.in_library) {
      refuse_if_listed(header_features, directive.text.substr(open + 1),
                       directive.position.describe());
    }
  }
}

void refuse_unsupported_code(const Source& source, const Outline& outline,
                             const std::vector<Launch>& launches) {
  for (std::size_t i = 0; i < source.size(); ++i) {
    const Token& token = source[i];
    if (!token.is_word() || token.position.in_library) continue;
    if (is_assembly(source, i)) {
      const Function* function = outline.function_at(i);
      if (function != nullptr && can_run_on_device(source, *function)) {
        throw not_simulated(token.position.describe(), "inline PTX");
      }
    }
    if (token.is("texture") && source[i + 1].is("<") && source[i - 1].is_any({";", "}"}) &&
        outline.function_at(i) == nullptr) {
      throw not_simulated(token.position.describe(), "texture memory");
    }
  }
  for (const Launch& launch : launches) {
    if (is_device_only(outline.space_at(launch.kernel.begin))) {
      throw not_simulated(source[launch.kernel.begin].position.describe(), "dynamic parallelism");
    }
  }
}

void refuse_unsupported_names(const std::string& compiler_messages) {
  constexpr std::string_view separator = ": error: ";
  std::istringstream messages(compiler_messages);
  std::string first_place;
  for (std::string line; std::getline(messages, line);) {
    const std::size_t error = line.find(separator);
    if (error == std::string::npos) continue;
    const std::string place = without_column(std::string_view(line).substr(0, error));
    if (first_place.empty()) first_place = place;
    if (place != first_place) return;
    // What follows a semicolon is the compiler's guess at what was meant.
    refuse_quoted_names(line.substr(error, line.find(';', error) - error), place);
  }
}

}  // namespace cudasim::compiler
