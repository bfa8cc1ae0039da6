// The host refills the pinned buffer while the last copy may still be reading it.
int main() {
  int *staging, *device;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMallocHost(&staging, sizeof(int));
  cudaMalloc(&device, 2 * sizeof(int));
  for (int i = 0; i < 2; ++i) {
    *staging = i;  // <- here: unsynchronised_host
    cudaMemcpyAsync(device + i, staging, sizeof(int), cudaMemcpyHostToDevice, stream);
  }
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(staging);
}
