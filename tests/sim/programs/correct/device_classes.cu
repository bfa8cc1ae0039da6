// Build objects with virtual functions on the device's heap, as ray tracers do.
#include <cstdio>

class Shape {
 public:
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

class Square : public Shape {
 public:
  __device__ explicit Square(int side) : side_{side} {}
  __device__ int area() const override;

 private:
  int side_;
};

__device__ int Square::area() const { return side_ * side_; }

__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

__global__ void create(Shape** shapes) { shapes[threadIdx.x] = new Square(threadIdx.x + 1); }

__global__ void measure(Shape** shapes, int* total) {
  int* scratch = static_cast<int*>(malloc(2 * sizeof(int)));
  memset(scratch, 0, 2 * sizeof(int));
  scratch[0] = shapes[threadIdx.x]->area() + factorial(threadIdx.x);
  atomicAdd(total, scratch[0] + scratch[1]);
  free(scratch);
}

__global__ void destroy(Shape** shapes) { delete shapes[threadIdx.x]; }

int main() {
  Shape** shapes;
  int* total;
  cudaMalloc(&shapes, 4 * sizeof(void*));
  cudaMallocManaged(&total, sizeof(int));
  *total = 0;
  create<<<1, 4>>>(shapes);
  measure<<<1, 4>>>(shapes, total);
  destroy<<<1, 4>>>(shapes);
  cudaDeviceSynchronize();
  printf("%d\n", *total);
  cudaFree(shapes);
  cudaFree(total);
}
