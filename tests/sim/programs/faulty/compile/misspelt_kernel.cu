__global__ void greet() {}

int main() {
  great<<<1, 1>>>();  // <- here: great
}
