template <typename... Types>
__global__ void clear(Types&... values) {
  ((values = 0), ...);
}

void clear_managed(int* value) {
  clear<<<1, 1>>>(*value);  // <- here: a reference parameter of an overloaded or variadic kernel
}

int main() {}
