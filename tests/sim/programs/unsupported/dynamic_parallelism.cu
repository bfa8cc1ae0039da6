__global__ void child() {}

__global__ void parent() {
  child<<<1, 1>>>();  // <- here: dynamic parallelism
}

int main() { parent<<<1, 1>>>(); }
