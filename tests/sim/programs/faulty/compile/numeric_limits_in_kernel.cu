#include <limits>

__global__ void start(int* v) {
  v[0] = std::numeric_limits<int>::digits;
  v[1] = std::numeric_limits<int>::min();  // <- here: use a macro such as INT_MAX
}

int main() {}
