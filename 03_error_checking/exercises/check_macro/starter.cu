#include <cstddef>

// TODO: Make this macro safe wherever it is used.
#define RETURN_IF_ERROR(call) \
  if ((call) != cudaSuccess) return (call)

// How a library uses it. What does this function do when `up` is false?
cudaError_t transfer(float* device, float* host, std::size_t bytes, bool up) {
  if (up)
    RETURN_IF_ERROR(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  else
    RETURN_IF_ERROR(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
  return cudaSuccess;
}
