template <typename T>
__global__ void clear(T& value) {
  value = 0;
}

void clear_managed(int* value) {
  clear<<<1, 1>>>(*value);  // <- here: a reference parameter of an overloaded or deduced kernel
}

int main() {}
