const float weights[3] = {1, 2, 1};
__constant__ float device_weights[5];

int main() {
  cudaMemcpyToSymbol(device_weights, weights, sizeof device_weights);  // <- here: out_of_bounds
}
