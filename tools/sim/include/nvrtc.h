// Compiling kernels while the program runs. What it calls PTX or a cubin is a module of the
// simulator's.
#pragma once

#define __NVRTC_H__

#include <stddef.h>

// NOLINTBEGIN(readability-identifier-naming): CUDA's names

#define CUDASIM_NVRTC_RESULTS(X)                       \
  X(NVRTC_SUCCESS)                                     \
  X(NVRTC_ERROR_OUT_OF_MEMORY)                         \
  X(NVRTC_ERROR_PROGRAM_CREATION_FAILURE)              \
  X(NVRTC_ERROR_INVALID_INPUT)                         \
  X(NVRTC_ERROR_INVALID_PROGRAM)                       \
  X(NVRTC_ERROR_INVALID_OPTION)                        \
  X(NVRTC_ERROR_COMPILATION)                           \
  X(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)             \
  X(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION) \
  X(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)   \
  X(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID)             \
  X(NVRTC_ERROR_INTERNAL_ERROR)

enum nvrtcResult {
#define CUDASIM_ENUMERATOR(name) name,
  CUDASIM_NVRTC_RESULTS(CUDASIM_ENUMERATOR)
#undef CUDASIM_ENUMERATOR
};

using nvrtcProgram = struct _nvrtcProgram*;

extern "C" {

const char* nvrtcGetErrorString(nvrtcResult error);
nvrtcResult nvrtcVersion(int* major, int* minor);

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name,
                               int header_count, const char* const* headers,
                               const char* const* header_names);
nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program);
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression);
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count, const char* const* options);

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image);
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image);
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name);

}  // extern "C"

// NOLINTEND(readability-identifier-naming)
