// Jobs in which many threads need the same input.
#include <cmath>
#include <vector>

#include "jobs.cuh"

constexpr int side = 256;
constexpr int plane = side * side;

__device__ bool is_inner(int coordinate) { return coordinate > 0 && coordinate < side - 1; }

__device__ void laplace_at(const float* in, float* out, int x, int y, int z) {
  if (!is_inner(x) || !is_inner(y) || !is_inner(z)) return;
  const int i = z * plane + y * side + x;
  out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] + in[i + plane] -
           6 * in[i];
}

__global__ void laplace_lanes_in_z(const float* in, float* out) {
  laplace_at(in, out, blockIdx.z, blockIdx.y * blockDim.y + threadIdx.y, thread_index());
}

__global__ void laplace_lanes_in_x(const float* in, float* out) {
  laplace_at(in, out, thread_index(), blockIdx.y * blockDim.y + threadIdx.y, blockIdx.z);
}

// A thread climbs through all planes, and keeps the values of its own column in registers.
__global__ void laplace_climbing(const float* in, float* out) {
  const int x = thread_index();
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (!is_inner(x) || !is_inner(y)) return;
  float below = in[y * side + x];
  float here = in[plane + y * side + x];
  for (int z = 1; z < side - 1; ++z) {
    const int i = z * plane + y * side + x;
    const float above = in[i + plane];
    out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + below + above - 6 * here;
    below = here;
    here = above;
  }
}

void laplace(Jobs& jobs, RandomData& random) {
  const auto in = to_device(whole_numbers(random, side * plane));
  DeviceBuffer<float> out(in.size());
  const dim3 block(32, 8);
  const dim3 grid(side / block.x, side / block.y, side);
  const auto in_z = [&] { laplace_lanes_in_z<<<grid, block>>>(in.data(), out.data()); };
  const auto in_x = [&] { laplace_lanes_in_x<<<grid, block>>>(in.data(), out.data()); };
  const auto climbing = [&] {
    laplace_climbing<<<dim3(grid.x, grid.y), block>>>(in.data(), out.data());
  };
  jobs.run(
      "3D stencil", out, exactly,
      {{"laplace_lanes_in_z", in_z}, {"laplace_lanes_in_x", in_x}, {"laplace_climbing", climbing}});
}

constexpr int taps = 65;
__constant__ float constant_weights[taps];

// In both, the input is longer than the output by taps - 1.
__global__ void convolve_global(const float* in, const float* weights, float* out, int count) {
  const int i = thread_index();
  float sum = 0;
  for (int tap = 0; tap < count; ++tap) sum += weights[tap] * in[i + tap];
  out[i] = sum;
}

__global__ void convolve_shared(const float* in, float* out) {
  __shared__ float window[block_size + taps - 1];
  const int i = thread_index();
  window[threadIdx.x] = in[i];
  if (threadIdx.x < taps - 1) window[block_size + threadIdx.x] = in[block_size + i];
  __syncthreads();
  float sum = 0;
  for (int tap = 0; tap < taps; ++tap) sum += constant_weights[tap] * window[threadIdx.x + tap];
  out[i] = sum;
}

void convolution(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 22;
  const auto in = to_device(whole_numbers(random, n + taps - 1));
  const auto values = whole_numbers(random, taps);
  const auto weights = to_device(values);
  CUDA_CHECK(cudaMemcpyToSymbol(constant_weights, values.data(), weights.bytes()));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto global = [&] {
    convolve_global<<<blocks, block_size>>>(in.data(), weights.data(), out.data(), taps);
  };
  const auto shared = [&] { convolve_shared<<<blocks, block_size>>>(in.data(), out.data()); };
  jobs.run("1D convolution", out, exactly,
           {{"convolve_global", global}, {"convolve_shared", shared}});
}

// A body's w is its mass. The softening lets a body pull on itself, with no effect.
template <bool Reciprocal>
__device__ void add_pull(float4 body, float4 other, float3& pull) {
  constexpr float softening = 0.01f;
  const float3 d{other.x - body.x, other.y - body.y, other.z - body.z};
  const float squared = d.x * d.x + d.y * d.y + d.z * d.z + softening;
  const float cubed = squared * squared * squared;
  const float strength = Reciprocal ? other.w * rsqrtf(cubed) : other.w / sqrtf(cubed);
  pull.x += strength * d.x;
  pull.y += strength * d.y;
  pull.z += strength * d.z;
}

__device__ float length(float3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

__global__ void nbody_dividing(const float4* bodies, float* pulls, int n) {
  const float4 body = bodies[thread_index()];
  float3 pull{0, 0, 0};
  for (int j = 0; j < n; ++j) add_pull<false>(body, bodies[j], pull);
  pulls[thread_index()] = length(pull);
}

__global__ void nbody_rsqrt(const float4* bodies, float* pulls, int n) {
  const float4 body = bodies[thread_index()];
  float3 pull{0, 0, 0};
  for (int j = 0; j < n; ++j) add_pull<true>(body, bodies[j], pull);
  pulls[thread_index()] = length(pull);
}

__global__ void nbody_tiled(const float4* bodies, float* pulls, int n) {
  __shared__ float4 tile[block_size];
  const float4 body = bodies[thread_index()];
  float3 pull{0, 0, 0};
  for (int first = 0; first < n; first += block_size) {
    tile[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < block_size; ++j) add_pull<true>(body, tile[j], pull);
    __syncthreads();
  }
  pulls[thread_index()] = length(pull);
}

void nbody(Jobs& jobs, RandomData& random) {
  constexpr int n = 8192;
  const auto numbers = to_device(fractions(random, 4 * n));
  const auto* bodies = reinterpret_cast<const float4*>(numbers.data());
  DeviceBuffer<float> pulls(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto dividing = [&] { nbody_dividing<<<blocks, block_size>>>(bodies, pulls.data(), n); };
  const auto reciprocal = [&] { nbody_rsqrt<<<blocks, block_size>>>(bodies, pulls.data(), n); };
  const auto tiled = [&] { nbody_tiled<<<blocks, block_size>>>(bodies, pulls.data(), n); };
  jobs.run("n-body", pulls, {1e-4, 0.1},
           {{"nbody_dividing", dividing}, {"nbody_rsqrt", reciprocal}, {"nbody_tiled", tiled}});
}

constexpr int features = 16;
constexpr int clusters = 32;

__device__ int nearest_centre(const float* point, const float* centres, int length) {
  int nearest = 0;
  float least = INFINITY;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    float distance = 0;
    for (int f = 0; f < length; ++f) {
      const float difference = point[f] - centres[cluster * length + f];
      distance += difference * difference;
    }
    if (distance < least) {
      least = distance;
      nearest = cluster;
    }
  }
  return nearest;
}

__global__ void assign_from_global(const float* points, const float* centres, int* labels,
                                   int length) {
  const int i = thread_index();
  labels[i] = nearest_centre(points + i * length, centres, length);
}

// Here all points' first features come first.
__global__ void assign_on_chip(const float* by_feature, const float* centres, int* labels, int n) {
  __shared__ float shared_centres[clusters * features];
  for (int k = threadIdx.x; k < clusters * features; k += block_size)
    shared_centres[k] = centres[k];
  __syncthreads();
  const int i = thread_index();
  float point[features];
  for (int f = 0; f < features; ++f) point[f] = by_feature[f * n + i];
  labels[i] = nearest_centre(point, shared_centres, features);
}

void k_means(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 18;
  const auto values = whole_numbers(random, n * features);
  const auto points = to_device(values);
  const auto by_feature = to_device(transposed(values, n, features));
  const auto centres = to_device(whole_numbers(random, clusters * features));
  DeviceBuffer<int> labels(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto global = [&] {
    assign_from_global<<<blocks, block_size>>>(points.data(), centres.data(), labels.data(),
                                               features);
  };
  const auto on_chip = [&] {
    assign_on_chip<<<blocks, block_size>>>(by_feature.data(), centres.data(), labels.data(), n);
  };
  jobs.run("k-means assignment", labels, exactly,
           {{"assign_from_global", global}, {"assign_on_chip", on_chip}});
}

int main(int argc, char** argv) {
  Jobs jobs(argc, argv);
  RandomData random;
  for (const auto job : {laplace, convolution, nbody, k_means}) job(jobs, random);
  return jobs.exit_status();
}
