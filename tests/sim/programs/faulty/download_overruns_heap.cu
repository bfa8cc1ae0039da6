#include <vector>

int main() {
  double* device;
  cudaMalloc(&device, 100 * sizeof(double));
  cudaMemset(device, 0, 100 * sizeof(double));
  std::vector<float> host(100);
  cudaMemcpy(host.data(), device, 800, cudaMemcpyDeviceToHost);  // <- here: out_of_bounds
  cudaFree(device);
}
