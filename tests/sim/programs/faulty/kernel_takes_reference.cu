// A reference parameter refers to the host's variable.
__global__ void answer(int& out) {
  out = 42;  // <- here: host_pointer
}

int main() {
  int out = 0;
  answer<<<1, 1>>>(out);
  cudaDeviceSynchronize();
}
