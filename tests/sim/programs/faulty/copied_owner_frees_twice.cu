// Both copies of the object free the one buffer.
struct Buffer {
  float* data = nullptr;
  Buffer() { cudaMalloc(&data, 64); }
  ~Buffer() {
    cudaFree(data);  // <- here: bad_free
  }
};

int main() {
  const Buffer first;
  const Buffer second = first;
}
