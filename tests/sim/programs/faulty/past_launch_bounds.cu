// The kernel promised at most 128 threads a block.
#define MOST_THREADS 128

__global__ void __launch_bounds__(MOST_THREADS) touch() {}

int main() {
  touch<<<1, 256>>>();  // <- here: failed_launch
  cudaDeviceSynchronize();
}
