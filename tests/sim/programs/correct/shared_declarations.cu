// Declare shared memory in every way that tutorials do.
#include <cstdio>

struct Span {
  int low, high;
};
template <typename T, int size>
struct Row {
  T cell[size];
};

__shared__ int at_file_scope[32];
extern __shared__ int dynamic_at_file_scope[];

template <typename T>
struct SharedMemory {
  __device__ operator T*() {
    extern __shared__ __align__(16) unsigned char raw[];
    return reinterpret_cast<T*>(raw);
  }
};

__global__ void statics(int* out) {
  static __shared__ int a[32], b[2][16], single;
  volatile __shared__ float c[32];
  __shared__ Row<int, 32> row;
  __shared__ union {
    int whole;
    short halves[2];
  } overlay;
  alignas(16) __shared__ Span spans[32];
  __shared__ int* where;
  const int t = threadIdx.x;
  a[t] = b[t / 16][t % 16] = row.cell[t] = at_file_scope[t] = t;
  c[t] = t;
  spans[t] = {t, t + 1};
  if (t == 0) {
    single = sizeof(b) + sizeof a / sizeof a[0];
    overlay.whole = 7;
    where = a;
  }
  __syncthreads();
  const int other = 31 - t;
  const auto read = [=] { return a[other]; };
  out[t] = read() + b[1][15] + c[other] + row.cell[other] + at_file_scope[other] +
           spans[other].high + where[other] + overlay.halves[0] + single;
}

template <typename T, int size>
__global__ void reverse(T* values) {
  __shared__ T fixed[size];
  T* flexible = SharedMemory<T>();
  fixed[threadIdx.x] = flexible[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = fixed[size - 1 - threadIdx.x] + flexible[size - 1 - threadIdx.x];
}

__global__ void partitioned(int* out) {
  int* ints = dynamic_at_file_scope;
  float* floats = reinterpret_cast<float*>(&ints[blockDim.x]);
  ints[threadIdx.x] = threadIdx.x;
  floats[threadIdx.x] = 0.5f * threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0) *out = ints[31] + floats[30];
}

int main() {
  int* out;
  double* reals;
  cudaMallocManaged(&out, 32 * sizeof(int));
  cudaMallocManaged(&reals, 4 * sizeof(double));
  for (int i = 0; i < 4; ++i) reals[i] = i;
  statics<<<1, 32>>>(out);
  reverse<int, 32><<<1, 32, 32 * sizeof(int)>>>(out);
  reverse<double, 4><<<1, 4, 4 * sizeof(double)>>>(reals);
  partitioned<<<1, 32, 64 * sizeof(int)>>>(out + 1);
  cudaDeviceSynchronize();
  printf("%d %d %d %g\n", out[0], out[31], out[1], reals[0]);
  cudaFree(out);
  cudaFree(reals);
}
