// Element types, structs, block shapes and shared-memory layouts.
#include <initializer_list>

#include "buffers.cuh"

struct Point {
  float x, y, z;
};
struct Particle {
  float x, y, z, mass;
};
struct alignas(16) AlignedParticle {
  float x, y, z, mass;
};
struct alignas(8) Pair {
  float first, second;
};
struct Complex {
  double real, imaginary;
};
struct alignas(16) Octet {
  float values[8];
};
struct Pixel {
  unsigned char red, green, blue;
};

template <typename T>
__global__ void copy(const T* in, T* out) {
  out[thread_index()] = in[thread_index()];
}

template <typename T>
__global__ void copy_through_local(const T* in, T* out) {
  const T value = in[thread_index()];
  out[thread_index() + 1] = value;
}

__global__ void one_member(const Particle* in, float* out) {
  out[thread_index()] = in[thread_index()].mass;
}

__global__ void each_member(const Point* in, float* out) {
  const int i = thread_index();
  out[i] = in[i].x + in[i].y + in[i].z;
}

__global__ void update_member(Particle* particles) { particles[thread_index()].y += 1; }

__global__ void to_grey(const Pixel* in, unsigned char* out) {
  const Pixel pixel = in[thread_index()];
  out[thread_index()] = (pixel.red + pixel.green + pixel.blue) / 3;
}

__global__ void make_vector(const float* in, float4* out) {
  const float value = in[thread_index()];
  out[thread_index()] = make_float4(value, value + 1, value + 2, value + 3);
}

__global__ void add_vectors(const float4* in, float4* out) {
  const float4 a = in[thread_index()];
  const float4 b = in[thread_index() + 1000];
  out[thread_index()] = make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

__global__ void cast_to_vectors(const float* in, float* out) {
  reinterpret_cast<float4*>(out)[thread_index()] =
      reinterpret_cast<const float4*>(in)[thread_index()];
}

__global__ void reversed(const double* in, double* out, int n) {
  if (thread_index() < n) out[thread_index()] = in[n - 1 - thread_index()];
}

__global__ void read_only(const float* in, float* out) {
  out[thread_index()] = __ldg(&in[3 * thread_index()]);
}

__global__ void transpose(const float* in, float* out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}

__global__ void volume(const float* in, float* out) {
  const int i = (threadIdx.z * 20 + threadIdx.y) * 20 + threadIdx.x;
  out[i] = in[i];
}

__constant__ float weights[4];

__global__ void weighted(const float* in, float* out) {
  out[thread_index()] = in[thread_index()] * weights[threadIdx.x % 4];
}

template <typename T, int Side, int Pitch>
__global__ void tile(const T* in, T* out) {
  __shared__ T cells[Side][Pitch];
  const int i = threadIdx.y * Side + threadIdx.x;
  cells[threadIdx.x][threadIdx.y] = in[i];
  __syncthreads();
  out[i] = cells[Side - 1 - threadIdx.x][threadIdx.y];
}

template <typename T>
__global__ void shared_stride(const T* in, T* out, int stride) {
  __shared__ T cells[1024];
  cells[threadIdx.x * stride] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cells[(blockDim.x - 1 - threadIdx.x) * stride];
}

__global__ void dynamic_stride(const float* in, float* out) {
  extern __shared__ float dynamic_cells[];
  dynamic_cells[4 * threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = dynamic_cells[8 * (threadIdx.x / 2)];
}

template <typename... Types>
void copy_each(const Buffer& in, const Buffer& out) {
  const auto copy_both_ways = [](const auto* from, auto* to) {
    copy<<<2, 80>>>(from, to);
    copy_through_local<<<2, 80>>>(from, to);
  };
  (copy_both_ways(in.as<Types>(), out.as<Types>()), ...);
}

template <typename T>
void tiles_and_strides(const Buffer& in, const Buffer& out) {
  tile<T, 16, 16><<<1, dim3(16, 16)>>>(in.as<T>(), out.as<T>());
  tile<T, 16, 17><<<1, dim3(16, 16)>>>(in.as<T>(), out.as<T>());
  tile<T, 32, 32><<<1, dim3(32, 32)>>>(in.as<T>(), out.as<T>());
  tile<T, 32, 33><<<1, dim3(32, 32)>>>(in.as<T>(), out.as<T>());
  for (const int stride : {1, 2, 3, 4, 16}) {
    shared_stride<<<1, 48>>>(in.as<T>(), out.as<T>(), stride);
  }
}

int main() {
  const Buffer in;
  const Buffer out;
  copy_each<short, double, float2, float3, uchar4, double2, int4>(in, out);
  copy_each<Point, Particle, AlignedParticle, Pair, Complex, Octet, Pixel>(in, out);
  one_member<<<2, 64>>>(in.as<Particle>(), out.as());
  each_member<<<2, 64>>>(in.as<Point>(), out.as());
  update_member<<<2, 64>>>(out.as<Particle>());
  to_grey<<<2, 64>>>(in.as<Pixel>(), out.as<unsigned char>());
  make_vector<<<2, 64>>>(in.as(), out.as<float4>());
  add_vectors<<<2, 64>>>(in.as<float4>(), out.as<float4>());
  cast_to_vectors<<<2, 64>>>(in.as(), out.as());
  reversed<<<3, 50>>>(in.as<double>(), out.as<double>(), 141);
  read_only<<<2, 64>>>(in.as(), out.as());
  transpose<<<dim3(4, 3), dim3(16, 16)>>>(in.as(), out.as(), 50, 37);
  transpose<<<dim3(10, 6), dim3(5, 7)>>>(in.as(), out.as(), 50, 37);
  volume<<<1, dim3(6, 5, 3)>>>(in.as(), out.as());
  weighted<<<2, 64>>>(in.as(), out.as());
  tiles_and_strides<char>(in, out);
  tiles_and_strides<float>(in, out);
  tiles_and_strides<double>(in, out);
  tiles_and_strides<float4>(in, out);
  shared_stride<<<1, 64>>>(in.as<Point>(), out.as<Point>(), 2);
  dynamic_stride<<<1, 64, 256 * sizeof(float)>>>(in.as(), out.as());
  return cudaDeviceSynchronize() != cudaSuccess;
}
