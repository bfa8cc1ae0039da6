// Kernels as first courses write them.
#include "buffers.cuh"

__global__ void saxpy(float factor, const float* x, float* y, int n) {
  const int i = thread_index();
  if (i < n) y[i] = factor * x[i] + y[i];
}

__global__ void relu(float* values) {
  const int i = thread_index();
  values[i] = values[i] > 0 ? values[i] : 0;
}

__global__ void scatter_indices(int* indices) {
  indices[thread_index()] = thread_index() * 37 % 101;
}

__global__ void gather(const int* indices, const double* in, double* out) {
  out[thread_index()] = in[indices[thread_index()]];
}

__global__ void stencil(const float* in, float* out) {
  constexpr int radius = 3;
  __shared__ float window[64 + 2 * radius];
  const int i = thread_index() + radius;
  const int cell = threadIdx.x + radius;
  window[cell] = in[i];
  if (threadIdx.x < radius) {
    window[cell - radius] = in[i - radius];
    window[cell + 64] = in[i + 64];
  }
  __syncthreads();
  float sum = 0;
  for (int step = -radius; step <= radius; ++step) sum += window[cell + step];
  out[i] = sum;
}

__global__ void blur(const unsigned char* in, unsigned char* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int sum = 0;
  for (int row = y - 1; row <= y + 1; ++row) {
    for (int column = x - 1; column <= x + 1; ++column) {
      if (row >= 0 && row < height && column >= 0 && column < width)
        sum += in[row * width + column];
    }
  }
  out[y * width + x] = sum / 9;
}

__global__ void laplace(const double* in, double* out, int side) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int i = y * side + x;
  if (x > 0 && y > 0 && x < side - 1 && y < side - 1) {
    out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] - 4 * in[i];
  }
}

__global__ void matrix_times_vector(const float* matrix, const float* x, float* y, int n) {
  const int row = thread_index();
  if (row >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += matrix[row * n + k] * x[k];
  y[row] = sum;
}

__global__ void row_starts(int* starts) { starts[thread_index()] = 3 * thread_index(); }

__global__ void sparse_rows(const int* starts, const float* values, float* out) {
  const int row = thread_index();
  float sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k];
  out[row] = sum;
}

__global__ void scan(const int* in, int* out) {
  __shared__ int sums[128];
  sums[threadIdx.x] = in[thread_index()];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    const int left = threadIdx.x >= step ? sums[threadIdx.x - step] : 0;
    __syncthreads();
    sums[threadIdx.x] += left;
  }
  out[thread_index()] = sums[threadIdx.x];
}

__global__ void histogram(const unsigned char* in, unsigned* counts, int n) {
  __shared__ unsigned bins[256];
  for (unsigned bin = threadIdx.x; bin < 256; bin += blockDim.x) bins[bin] = 0;
  __syncthreads();
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[in[i]], 1);
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&counts[bin], bins[bin]);
}

__global__ void one_of_four(const float* in, float* out) {
  const int i = thread_index();
  switch (i % 4) {
    case 0:
      out[i] = 1;
      break;
    case 1:
      atomicAdd(out + 1024, in[i]);
      break;
    default:
      break;
  }
  out[i + 2048] = in[i + 2048];
}

__device__ float table[256];

__global__ void look_up(float* out) { out[thread_index()] = table[2 * threadIdx.x]; }

__global__ void first_thread_alone(const float* in, float* out, int n) {
  if (thread_index() != 0) return;
  for (int i = 0; i < n; ++i) out[i] = in[i];
}

int main() {
  const Buffer in;
  const Buffer other;
  const Buffer out;
  saxpy<<<3, 100>>>(2, in.as(), out.as(), 290);
  relu<<<2, 64>>>(out.as());
  scatter_indices<<<2, 64>>>(other.as<int>());
  gather<<<2, 64>>>(other.as<int>(), in.as<double>(), out.as<double>());
  stencil<<<3, 64>>>(in.as(), out.as());
  blur<<<dim3(3, 2), dim3(16, 16)>>>(in.as<unsigned char>(), out.as<unsigned char>(), 45, 30);
  laplace<<<dim3(5, 5), dim3(8, 8)>>>(in.as<double>(), out.as<double>(), 37);
  matrix_times_vector<<<1, 64>>>(in.as(), other.as(), out.as(), 50);
  row_starts<<<1, 128>>>(other.as<int>());
  sparse_rows<<<1, 96>>>(other.as<int>(), in.as(), out.as());
  scan<<<2, 128>>>(in.as<int>(), out.as<int>());
  histogram<<<2, 64>>>(in.as<unsigned char>(), out.as<unsigned>(), 1000);
  one_of_four<<<2, 64>>>(in.as(), out.as());
  look_up<<<2, 64>>>(out.as());
  first_thread_alone<<<2, 64>>>(in.as(), out.as(), 21);
  return cudaDeviceSynchronize() != cudaSuccess;
}
