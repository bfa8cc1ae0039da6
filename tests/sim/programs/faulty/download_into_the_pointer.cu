int main() {
  float* device;
  cudaMalloc(&device, 4000);
  cudaMemset(device, 0, 4000);
  float* host = new float[1000];
  cudaMemcpy(&host, device, 4000, cudaMemcpyDeviceToHost);  // <- here: out_of_bounds
  cudaFree(device);
}
