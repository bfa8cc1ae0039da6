__device__ int twice(int x) { return 2 * x; }

int main() {
  return twice(0);  // <- here: is a __device__ function
}
