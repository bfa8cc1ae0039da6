#include "unsupported.hpp"

#include <filesystem>
#include <iomanip>
#include <sstream>
#include <vector>

#include "refusal.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

using Prefixes = std::initializer_list<std::string_view>;

struct Library {
  std::string_view name;
  Prefixes headers;
  Prefixes names;
  // Of ours that its headers would include, the one that includes the rest.
  std::string_view brings = "cuda_runtime.h";
  bool is_installed = false;
};

// The build leaves the folder empty if it has found no version that the simulator can compile.
const bool has_thrust = std::filesystem::exists(CUDASIM_THRUST_FOLDER "/thrust/version.h");

// The first match counts.
const std::initializer_list<Library> libraries = {
    {"Thrust", {"thrust/"}, {"thrust"}, "cuda_runtime.h", has_thrust},
    {"CUB", {"cub/"}, {"cub'", "cub::", "Cub"}, "cuda_runtime.h", has_thrust},
    {"this part of cuBLAS", {"cublas.h"}, {"cublas", "CUBLAS"}, "cublas_v2.h"},
    {"cuFFT", {"cufft"}, {"cufft", "CUFFT", "fftw"}, "cuComplex.h"},
    {"cuSPARSE", {"cusparse"}, {"cusparse", "CUSPARSE"}, "cuComplex.h"},
    {"cuSOLVER", {"cusolver"}, {"cusolver", "CUSOLVER", "cublas"}, "cuComplex.h"},
    {"cuDNN", {"cudnn"}, {"cudnn", "CUDNN"}},
    {"NCCL", {"nccl.h"}, {"nccl"}, "cuda_bf16.h"},
    {"NPP", {"npp.h", "nppi", "npps"}, {"npp", "Npp", "NPP"}},
    {"NVML", {"nvml.h"}, {"nvml", "NVML"}},
    {"linking device code at run time",
     {"nvJitLink.h", "nvFatbin.h"},
     {"nvJitLink", "NVJITLINK", "nvFatbin"}},
    {"CUTLASS", {"cutlass/", "cute/"}, {"cutlass", "cute"}},
    {"floating point of 8 bits or fewer",
     {"cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h"},
     {"__nv_fp", "__nv_cvt_"},
     "cuda_bf16.h"},
    {"the Mersenne Twister of cuRAND", {"curand_mtgp32"}, {"mtgp32"}, "curand_kernel.h"},
    {"the C interface to asynchronous barriers", {"cuda_awbarrier"}, {"__mbarrier", "nvcuda"}},
    {"graphics interoperability",
     {"cuda_gl_interop.h", "cudaGL.h", "cuda_egl_interop.h"},
     {"cudaEGL"}},
    {"this part of libcu++",
     {"cuda/std/", "cuda/semaphore", "cuda/latch", "cuda/functional", "cuda/ptx", "cuda/stream_ref",
      "cuda/memory_resource", "cuda/annotated_ptr"},
     {"cuda'", "cuda::"},
     "cuda/atomic"},
};

struct Feature {
  std::string_view name;
  Prefixes names;
};

// What the headers that we do have would declare.
const std::initializer_list<Feature> features = {
    {"graphics interoperability", {"cudaGraphics", "cudaGL"}},
    {"this part of the graph API", {"cudaGraph", "cudaUserObject", "cudaMemAllocNode"}},
    {"this kind of texture",
     {"texture'", "surface'", "cudaBindTexture", "texCubemapL", "texCubemapG", "surfCubemap",
      "tex2Dgather", "tex1DLod", "tex2DLod", "tex3DLod", "tex2DGrad", "surf2DLayered",
      "cudaMipmappedArray", "cudaMallocMipmappedArray", "cudaResourceView"}},
    {"this part of cuBLAS",
     {"cublasS",
      "cublasD",
      "cublasC",
      "cublasZ",
      "cublasH",
      "cublasI",
      "cublasG",
      "cublasFill",
      "cublasAxpy",
      "cublasLt",
      "cublasXt",
      "CUBLASLT_",
      "CUBLAS_FILL",
      "CUBLAS_SIDE",
      "CUBLAS_DIAG",
      "CUBLAS_GEMM_ALGO",
      "CUBLAS_COMPUTE_32I",
      "CUDA_R_8",
      "CUDA_R_32I",
      "CUDA_C_"}},
    {"this part of cuRAND",
     {"curandStateMRG", "curandStateMtgp", "curandStateScrambled", "CURAND_SCRAMBLED_",
      "curandGetScramble", "curandGeneratePoisson", "curandGenerateLongLong", "curandCreatePoisson",
      "curand_poisson", "curand_discrete", "CURAND_RNG_QUASI_SCRAMBLED", "CURAND_RNG_PSEUDO_M",
      "CURAND_ORDERING_"}},
    {"this launch attribute", {"cudaLaunchAttributeP", "cudaLaunchAttributeM"}},
    {"SIMD on the bytes of a word",
     {"__vadd", "__vsub", "__vabs", "__vavg", "__vcmp", "__vmax", "__vmin", "__vsad", "__vset"}},
    {"access between GPUs",
     {"cudaErrorPeerAccess", "cudaDeviceEnablePeer", "cudaDeviceDisablePeer", "cudaMemcpyPeer"}},
    {"the cluster API",
     {"__cluster", "this_cluster", "cluster_group", "clusterDim", "cudaLaunchAttributeCluster"}},
    {"sharing memory between processes", {"cudaIpc"}},
    {"this part of the memory pool API",
     {"cudaMemPoolExport", "cudaMemPoolImport", "cudaMemPoolSetAccess"}},
    {"cudaMemRangeGetAttribute", {"cudaMemRange"}},
};

// The families of names of which we declare only the everyday ones.
const std::initializer_list<Feature> partial_features = {
    {"this part of the driver API",
     {"cuArray",
      "cuCtx",
      "cuDevice",
      "cuEvent",
      "cuFunc",
      "cuGetProc",
      "cuGraph",
      "cuGreenCtx",
      "cuIpc",
      "cuKernel",
      "cuLaunch",
      "cuLibrary",
      "cuLink",
      "cuMem",
      "cuMipmapped",
      "cuModule",
      "cuOccupancy",
      "cuParam",
      "cuPointer",
      "cuProfiler",
      "cuStream",
      "cuSurf",
      "cuTex",
      "CUgraph",
      "CUipc",
      "CUjit",
      "CUkernel",
      "CUlaunch",
      "CUlibrary",
      "CUlink",
      "CUmem",
      "CUmipmapped",
      "CUpointer",
      "CUstreamC",
      "CUsurf",
      "CUtexref",
      "CUuuid",
      "CU_",
      "CUDA_ARRAY3D",
      "CUDA_ERROR_",
      "CUDA_KERNEL_NODE",
      "CUDA_MEMCPY3D",
      "CUDA_RESOURCE_VIEW"}},
    {"this part of NVRTC", {"nvrtcGet", "nvrtcSet", "NVRTC_ERROR_"}},
};

bool starts_with_one_of(std::string_view text, Prefixes prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return starts_with(text, prefix); });
}

// Null unless the line includes one of the libraries.
const Library* library_included_by(const std::string& line) {
  std::istringstream words(line);
  char hash = 0;
  std::string rest;
  std::getline(words >> hash >> std::ws, rest);
  if (hash != '#' || !starts_with(rest, "include")) return nullptr;
  const std::string header = rest.substr(rest.find_first_of("<\"") + 1);
  if (starts_with(header, "cuda/std/atomic")) return nullptr;
  const auto* found = std::find_if(libraries.begin(), libraries.end(), [&](const Library& library) {
    return !library.is_installed && starts_with_one_of(header, library.headers);
  });
  return found != libraries.end() ? found : nullptr;
}

// Each starts at a name that the message quotes, and runs to the message's end.
std::vector<std::string_view> quoted_names(std::string_view message) {
  // What follows a semicolon is the compiler's guess at what was meant.
  message = message.substr(0, message.find(';'));
  std::vector<std::string_view> names;
  for (std::size_t i = 1; i < message.size(); ++i) {
    if (message[i - 1] == '\'') names.push_back(message.substr(i));
  }
  return names;
}

}  // namespace

bool mentions_absent_library(std::string_view dependencies) {
  return std::any_of(libraries.begin(), libraries.end(), [&](const Library& library) {
    return !library.is_installed &&
           std::any_of(library.headers.begin(), library.headers.end(),
                       [&](std::string_view prefix) {
                         return contains(dependencies, "/" + std::string(prefix));
                       });
  });
}

std::set<std::string> files_that_include_absent_libraries(const std::string& preprocessed) {
  std::istringstream text(preprocessed);
  std::set<std::string> files;
  std::string file;
  bool is_in_library = false;
  for (std::string line; std::getline(text, line);) {
    if (starts_with(line, "# ")) {
      // As in: # 12 "main.cu" 2 3, where a 3 marks a system header.
      std::istringstream marker(line.substr(2));
      int line_number = 0;
      std::string flags;
      std::getline(marker >> line_number >> std::quoted(file), flags);
      is_in_library = contains(flags, "3");
    } else if (!is_in_library && library_included_by(line) != nullptr) {
      files.insert(file);
    }
  }
  return files;
}

std::string AbsentLibraries::leave_out_of(const std::string& source) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::istringstream lines(
      source.substr(starts_with(source, byte_order_mark) ? byte_order_mark.size() : 0));
  std::string rest;
  for (std::string line; std::getline(lines, line); rest += line + '\n') {
    const Library* library = library_included_by(line);
    if (library == nullptr) continue;
    left_out_.insert(library->name);
    // A comment behind the header's name may go on in the next line.
    line.replace(0, line.find_first_of(">\"", line.find_first_of("<\"") + 1) + 1,
                 "#include <" + std::string(library->brings) + ">");
  }
  return rest;
}

void AbsentLibraries::refuse_use(std::string_view message, const std::string& place) const {
  for (const std::string_view name : quoted_names(message)) {
    for (const Library& library : libraries) {
      if (left_out_.count(library.name) != 0 && starts_with_one_of(name, library.names))
        throw not_simulated(place, library.name);
    }
  }
}

void refuse_unsupported_names(std::string_view message, const std::string& place) {
  for (const std::string_view name : quoted_names(message)) {
    for (const Feature& feature : features) {
      if (starts_with_one_of(name, feature.names)) throw not_simulated(place, feature.name);
    }
    // A wrong argument to one that we do declare is the program's mistake.
    if (!starts_with_one_of(message, {"use of undeclared", "unknown type name"})) continue;
    for (const Feature& feature : partial_features) {
      if (starts_with_one_of(name, feature.names)) throw not_simulated(place, feature.name);
    }
  }
}

std::string_view feature_lacking_in(std::string_view message) {
  constexpr std::string_view mark = "cudasim lacks ";
  const std::size_t start = message.find(mark);
  if (start == std::string_view::npos) return {};
  message.remove_prefix(start + mark.size());
  return message.substr(0, message.find('.'));
}

}  // namespace cudasim::compiler
