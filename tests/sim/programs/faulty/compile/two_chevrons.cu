__global__ void greet() {}

int main() {
  // clang-format off
  greet<<<1, 1>>();  // <- here: three angle brackets
  // clang-format on
}
