// The parts of the driver API that compile, and stop the program only if it comes to them.
#include <cuda.h>

#include "api/call.hpp"

using namespace cudasim;

cudaError_t cudaGetDriverEntryPointByVersion(const char*, void**, unsigned, unsigned long long,
                                             cudaDriverEntryPointQueryResult*) {
  return api_call(__func__, [] { refuse_feature("this part of the driver API"); });
}

CUresult cuTensorMapEncodeTiled(CUtensorMap*, CUtensorMapDataType, cuuint32_t, void*,
                                const cuuint64_t*, const cuuint64_t*, const cuuint32_t*,
                                const cuuint32_t*, CUtensorMapInterleave, CUtensorMapSwizzle,
                                CUtensorMapL2promotion, CUtensorMapFloatOOBfill) {
  return static_cast<CUresult>(api_call(__func__, [] { refuse_feature("a tensor map"); }));
}
