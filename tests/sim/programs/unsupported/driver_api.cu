#include <cuda.h>

int main() {
  cuInit(0);
  CUdeviceptr range;
  cuMemAddressReserve(&range, 1 << 21, 0, 0, 0);  // <- here: this part of the driver API
}
