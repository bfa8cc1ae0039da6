int main() {
  cudaStream_t stream = nullptr;
  cudaStreamCreate(stream);  // <- here: convert|no matching
}
