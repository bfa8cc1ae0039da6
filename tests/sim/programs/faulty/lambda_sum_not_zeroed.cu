template <typename Work>
__global__ void for_each_thread(Work work) {
  work();
}

int main() {
  for_each_thread<<<1, 4>>>([] __device__() {
    int sum;
    for (int k = 0; k < 3; ++k) sum += k;  // <- here: uninitialised_read
  });
  cudaDeviceSynchronize();
}
