__global__ void stage(int n) {
  __shared__ float tile[n];  // <- here: constant|variable length
  tile[0] = 0;
}

int main() {}
