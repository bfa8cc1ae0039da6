#include <cstddef>

constexpr unsigned block_size = 256;

// One block for each row.
__global__ void mirror_kernel(float* image, std::size_t columns) {
  extern __shared__ float copy[];
  float* row = image + blockIdx.x * columns;
  for (std::size_t i = threadIdx.x; i < columns; i += blockDim.x) copy[i] = row[i];
  __syncthreads();
  for (std::size_t i = threadIdx.x; i < columns; i += blockDim.x) row[i] = copy[columns - 1 - i];
}

// image is in device memory. Each side is from 1 to 10,000.
void mirror(float* image, std::size_t rows, std::size_t columns) {
  // TODO: Find out why the row does not fit, and mend it.
  mirror_kernel<<<static_cast<unsigned>(rows), block_size, columns>>>(image, columns);
}
