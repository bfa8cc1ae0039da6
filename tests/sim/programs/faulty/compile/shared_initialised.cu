__global__ void count() {
  __shared__ int total = 0;  // <- here: cannot have an initialiser
  atomicAdd(&total, 1);
}

int main() {}
