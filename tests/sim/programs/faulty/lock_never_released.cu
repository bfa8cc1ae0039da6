// The first thread keeps the lock.
__device__ int mutex = 0;

__global__ void enter() {
  while (atomicCAS(&mutex, 0, 1) != 0) continue;  // <- here: deadlock
}

int main() {
  enter<<<1, 2>>>();
  cudaDeviceSynchronize();
}
