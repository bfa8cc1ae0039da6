float square(float x) { return x * x; }

__global__ void squares(float* v) {
  v[threadIdx.x] = square(v[threadIdx.x]);  // <- here: is a host function
}

int main() {}
