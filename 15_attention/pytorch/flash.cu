// The last rung as a C function, which Python can call from a shared library.
#include "../flash_attention.cuh"

// Returns null, or what went wrong.
extern "C" const char* flash_attention(const half* queries, const half* keys, const half* values,
                                       half* out, unsigned count, unsigned length, unsigned width,
                                       cudaStream_t stream) {
  if (running_capability() < ampere) return "flash attention needs compute capability 8.0";
  if (width != 64 && width != 128) return "a head must be 64 or 128 wide";
  if (count == 0 || length == 0) return nullptr;
  const auto launch = width == 64 ? launch_flash_attention<64> : launch_flash_attention<128>;
  launch({queries, keys, values, out, count, length, width}, stream);
  const cudaError_t error = cudaGetLastError();
  return error == cudaSuccess ? nullptr : cudaGetErrorString(error);
}
