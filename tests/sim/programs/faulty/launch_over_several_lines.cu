// A block of 64 by 64 has 4096 threads. The finding names the launch's first line.
__global__ void touch(int, int) {}

int main() {
  // clang-format off
  touch<<<dim3(1, 1),  // <- here: failed_launch
          dim3(64, 64)>>>(1,
                          2);
  // clang-format on
  cudaDeviceSynchronize();
}
