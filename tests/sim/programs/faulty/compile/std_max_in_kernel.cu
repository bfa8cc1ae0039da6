#include <algorithm>

__global__ void relu(float* v) {
  v[threadIdx.x] = std::max(v[threadIdx.x], 0.0F);  // <- here: CUDA has its own min and max
}

int main() {}
