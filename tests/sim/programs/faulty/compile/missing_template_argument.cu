template <typename T>
__global__ void fill(T* out, T value) {
  *out = value;
}

int main() {
  float* values = nullptr;
  fill<<<1, 1>>>(values, 1.0);  // <- here: no matching function
}
