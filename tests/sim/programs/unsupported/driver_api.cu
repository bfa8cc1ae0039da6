#include <cuda.h>

int main() {
  cuInit(0);  // <- here: the driver API
  CUdevice device;
  cuDeviceGet(&device, 0);
}
