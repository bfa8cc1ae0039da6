// cudaMalloc runs on the host, and so does its store of the new pointer.
int main() {
  float** rows;
  cudaMalloc(&rows, 4 * sizeof(float*));
  for (int i = 0; i < 4; ++i) cudaMalloc(&rows[i], 128);  // <- here: device_pointer
  cudaDeviceReset();
}
