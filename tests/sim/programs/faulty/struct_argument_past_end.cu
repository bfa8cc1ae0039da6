// The only access to the buffer is a struct passed by value.
struct Point {
  float x, y, z;
};

__device__ float height(Point point) { return point.z; }

__global__ void heights(const Point* points, float* out) {
  out[threadIdx.x] = height(points[threadIdx.x + 1]);  // <- here: out_of_bounds
}

int main() {
  Point* points;
  float* out;
  cudaMallocManaged(&points, 8 * sizeof(Point));
  cudaMalloc(&out, 8 * sizeof(float));
  cudaMemset(points, 0, 8 * sizeof(Point));
  heights<<<1, 8>>>(points, out);
  cudaFree(points);
  cudaFree(out);
}
