// Blur a pitched image through a tile with a halo, whose corners are never filled.
#include <cstdio>

constexpr int width = 21, height = 13, tile = 8;

__device__ float& at(float* image, size_t pitch, int x, int y) {
  return reinterpret_cast<float*>(reinterpret_cast<char*>(image) + y * pitch)[x];
}

__device__ float clamped(float* image, size_t pitch, int x, int y) {
  return at(image, pitch, min(max(x, 0), width - 1), min(max(y, 0), height - 1));
}

__global__ void blur(float* in, float* out, size_t pitch) {
  __shared__ float s[tile + 2][tile + 2];
  const int x = blockIdx.x * tile + threadIdx.x, y = blockIdx.y * tile + threadIdx.y;
  const int i = threadIdx.x + 1, j = threadIdx.y + 1;
  s[j][i] = clamped(in, pitch, x, y);
  if (i == 1) s[j][0] = clamped(in, pitch, x - 1, y);
  if (i == tile) s[j][tile + 1] = clamped(in, pitch, x + 1, y);
  if (j == 1) s[0][i] = clamped(in, pitch, x, y - 1);
  if (j == tile) s[tile + 1][i] = clamped(in, pitch, x, y + 1);
  __syncthreads();
  const float* flat = &s[0][0];
  if (x < width && y < height)
    at(out, pitch, x, y) = s[j][i - 1] + s[j][i + 1] + s[j - 1][i] + flat[(j + 1) * (tile + 2) + i];
}

int main() {
  static float image[height][width];
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image[y][x] = x + 100 * y;
  }
  float *in, *out;
  size_t pitch;
  cudaMallocPitch(&in, &pitch, sizeof image[0], height);
  cudaMallocPitch(&out, &pitch, sizeof image[0], height);
  cudaMemcpy2D(in, pitch, image, sizeof image[0], sizeof image[0], height, cudaMemcpyHostToDevice);
  blur<<<dim3(3, 2), dim3(tile, tile)>>>(in, out, pitch);
  cudaMemcpy2D(image, sizeof image[0], out, pitch, sizeof image[0], height, cudaMemcpyDeviceToHost);
  printf("%g %g %g\n", image[0][0], image[8][8], image[12][20]);
  cudaFree(in);
  cudaFree(out);
}
