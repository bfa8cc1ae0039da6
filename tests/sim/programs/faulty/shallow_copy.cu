// The struct is on the device, but what it points to is not.
#include <vector>

struct List {
  int* items;
};

__global__ void first(const List* list, int* out) {
  *out = list->items[0];  // <- here: host_pointer
}

int main() {
  std::vector<int> items(4);
  const List host{items.data()};
  List* list;
  int* out;
  cudaMalloc(&list, sizeof host);
  cudaMalloc(&out, sizeof(int));
  cudaMemcpy(list, &host, sizeof host, cudaMemcpyHostToDevice);
  first<<<1, 1>>>(list, out);
  cudaDeviceSynchronize();
}
