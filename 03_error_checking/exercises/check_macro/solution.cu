#include <cstddef>

// A macro pastes text, so the result is kept in a variable: naming `call` again would call again.
// The variable has a name that no caller would choose, since it hides any other of that name.
// The loop runs once. It makes a single statement that wants a semicolon and takes no else.
#define RETURN_IF_ERROR(call)                                             \
  do {                                                                    \
    const cudaError_t return_if_error_code = (call);                      \
    if (return_if_error_code != cudaSuccess) return return_if_error_code; \
  } while (false)

// How a library uses it.
cudaError_t transfer(float* device, float* host, std::size_t bytes, bool up) {
  if (up)
    RETURN_IF_ERROR(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
  else
    RETURN_IF_ERROR(cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost));
  return cudaSuccess;
}
