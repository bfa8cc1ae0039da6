// The C library's memcpy cannot reach the device.
int main() {
  const int host[4] = {1, 2, 3, 4};
  int* device;
  cudaMalloc(&device, sizeof host);
  memcpy(device, host, sizeof host);  // <- here: device_pointer
  cudaFree(device);
}
