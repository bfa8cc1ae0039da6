#include <cstddef>

constexpr unsigned block_size = 256;

// One block for each row.
__global__ void mirror_kernel(float* image, std::size_t columns) {
  extern __shared__ float copy[];
  float* row = image + blockIdx.x * columns;
  for (std::size_t i = threadIdx.x; i < columns; i += blockDim.x) copy[i] = row[i];
  __syncthreads();  // the other end of the row was copied by another thread
  for (std::size_t i = threadIdx.x; i < columns; i += blockDim.x) row[i] = copy[columns - 1 - i];
}

// image is in device memory. Each side is from 1 to 10,000.
void mirror(float* image, std::size_t rows, std::size_t columns) {
  // The launch knows nothing of the array's type, so it takes bytes. They are for one block, which
  // holds one whole row however many threads it has.
  const std::size_t shared_bytes = columns * sizeof(float);
  mirror_kernel<<<static_cast<unsigned>(rows), block_size, shared_bytes>>>(image, columns);
}
