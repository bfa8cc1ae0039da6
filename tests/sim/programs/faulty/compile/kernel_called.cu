__global__ void greet() {}

int main() {
  greet();  // <- here: must be launched
}
