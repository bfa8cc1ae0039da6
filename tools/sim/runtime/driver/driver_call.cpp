#include "driver/driver_call.hpp"

#include <fmt/format.h>

#include <cctype>
#include <map>
#include <string>

#include "report/ending.hpp"

// The compiler defines it in a program that must launch only kernels of its own.
extern "C" [[gnu::weak]] const char cudasim_needs_own_kernels;

namespace cudasim {
namespace {

// Null for a number that is no result.
const char* name_of(CUresult code) {
#define CUDASIM_RESULT_NAME(name, value) {name, #name},
  static const auto& names =
      *new std::map<CUresult, const char*>{CUDASIM_DRIVER_RESULTS(CUDASIM_RESULT_NAME)};
  const auto found = names.find(code);
  return found != names.end() ? found->second : nullptr;
}

const char* text_of(CUresult code) {
  if (code == CUDA_ERROR_FILE_NOT_FOUND) return "file not found";
  return cudaGetErrorString(
      error_of(code == CUDA_ERROR_INVALID_SOURCE ? CUDA_ERROR_INVALID_IMAGE : code));
}

// A cure should name the calls of the API that the program uses.
std::string in_driver_words(std::string text) {
  for (const auto& [runtime, driver] :
       std::initializer_list<std::pair<std::string_view, const char*>>{
           {"cudaMalloc", "cuMemAlloc"},
           {"cudaMallocArray", "cuArrayCreate"},
           {"cudaFree", "cuMemFree"},
           {"cudaFreeHost", "cuMemFreeHost"},
           {"cudaStreamCreate", "cuStreamCreate"},
           {"cudaEventCreate", "cuEventCreate"},
           {"cudaGetDeviceCount", "cuDeviceGetCount"},
           {"cudaFuncSetAttribute", "cuFuncSetAttribute"},
           {"cudaFuncAttributeMaxDynamicSharedMemorySize",
            "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"},
           {"The third launch parameter", "The size of shared memory"},
           {"<<<blocks, threads per block>>>", "the grid's three sizes, then the block's"}}) {
    for (auto at = text.find(runtime); at != std::string::npos; at = text.find(runtime, at + 1)) {
      if (std::isalpha(static_cast<unsigned char>(text[at + runtime.size()])) == 0)
        text.replace(at, runtime.size(), driver);
    }
  }
  return text;
}

// Neither call is a mistake with an unknown number, as programs use them to find that out.
CUresult give_words(CUresult code, const char** where, const char* words) {
  if (where == nullptr) return CUDA_ERROR_INVALID_VALUE;
  *where = name_of(code) != nullptr ? words : nullptr;
  return *where != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

}  // namespace

void require_modules_allowed() {
  if (&cudasim_needs_own_kernels == nullptr) return;
  report_always(
      FindingKind::failed_call, calling_site(),
      {"the driver API and NVRTC may not be used here", {}, "Launch the kernels with <<< >>>."});
  end_as_crashed();
}

CUresult refuse_driver_call(std::string_view name, const Refusal& refusal) {
  const bool is_drivers_too = name_of(static_cast<CUresult>(refusal.code)) != nullptr;
  const CUresult code =
      is_drivers_too ? static_cast<CUresult>(refusal.code) : CUDA_ERROR_INVALID_VALUE;
  Refusal reworded = refusal;
  reworded.cure = in_driver_words(refusal.cure);
  report_refusal(name, reworded, name_of(code));
  return code;
}

}  // namespace cudasim

using namespace cudasim;

CUresult cuGetErrorName(CUresult error, const char** name) {
  return give_words(error, name, name_of(error));
}

CUresult cuGetErrorString(CUresult error, const char** text) {
  return give_words(error, text, text_of(error));
}
