// Fill a 2D table and a 3D volume using dim3 grids that overhang the data.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void times_table(int* t, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) t[y * w + x] = (x + 1) * (y + 1);
}

__global__ void label(int* v, dim3 size) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
  unsigned z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x >= size.x || y >= size.y || z >= size.z) return;
  v[(z * size.y + y) * size.x + x] = 100 * z + 10 * y + x;
}

int main() {
  std::vector<int> table(12 * 9), volume(7 * 6 * 5);
  int *d_table, *d_volume;
  cudaMalloc(&d_table, table.size() * sizeof(int));
  cudaMalloc(&d_volume, volume.size() * sizeof(int));
  dim3 block(8, 8), grid(2, 2);
  times_table<<<grid, block>>>(d_table, 12, 9);
  label<<<dim3(2, 2, 3), dim3(4, 4, 2)>>>(d_volume, dim3(7, 6, 5));
  cudaMemcpy(table.data(), d_table, table.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemcpy(volume.data(), d_volume, volume.size() * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d %d\n", table.back(), volume.back());
  cudaFree(d_table);
  cudaFree(d_volume);
  return 0;
}
