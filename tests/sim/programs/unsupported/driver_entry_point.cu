#include <cuda.h>

int main() {
  void* encode = nullptr;
  const char* name = "cuTensorMapEncodeTiled";
  cudaGetDriverEntryPointByVersion(name, &encode, 12000, 0);  // <- here: this part of the driver API
}
