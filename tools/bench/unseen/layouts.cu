// Jobs with little arithmetic, in which the data's layout and the grid's shape set the speed.
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

#include "jobs.cuh"

struct Particle {
  float x, y, z;
  float vx, vy, vz;
  float mass, charge;
};

__global__ void energy_of_structs(const Particle* particles, float* energy) {
  const int i = thread_index();
  const Particle& p = particles[i];
  energy[i] = 0.5f * p.mass * (p.vx * p.vx + p.vy * p.vy + p.vz * p.vz);
}

__global__ void energy_of_arrays(const float* vx, const float* vy, const float* vz,
                                 const float* mass, float* energy) {
  const int i = thread_index();
  energy[i] = 0.5f * mass[i] * (vx[i] * vx[i] + vy[i] * vy[i] + vz[i] * vz[i]);
}

void kinetic_energy(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 22;
  const auto vx = random.vector<float>(n);
  const auto vy = random.vector<float>(n);
  const auto vz = random.vector<float>(n);
  const auto mass = fractions(random, n);
  std::vector<Particle> structs(n);
  for (int i = 0; i < n; ++i) structs[i] = {0, 0, 0, vx[i], vy[i], vz[i], mass[i], 0};
  const auto particles = to_device(structs);
  const DeviceBuffer<float> arrays[] = {to_device(vx), to_device(vy), to_device(vz),
                                        to_device(mass)};
  DeviceBuffer<float> energy(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto structs_way = [&] {
    energy_of_structs<<<blocks, block_size>>>(particles.data(), energy.data());
  };
  const auto arrays_way = [&] {
    energy_of_arrays<<<blocks, block_size>>>(arrays[0].data(), arrays[1].data(), arrays[2].data(),
                                             arrays[3].data(), energy.data());
  };
  jobs.run("kinetic energy", energy, {1e-5, 1e-6},
           {{"energy_of_structs", structs_way}, {"energy_of_arrays", arrays_way}});
}

__global__ void saxpy_lone_threads(float a, const float* x, const float* y, float* out) {
  out[blockIdx.x] = a * x[blockIdx.x] + y[blockIdx.x];
}

__global__ void saxpy_few_blocks(float a, const float* x, const float* y, float* out, int n) {
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = a * x[i] + y[i];
}

// As one would share the work among a CPU's threads.
__global__ void saxpy_chunks(float a, const float* x, const float* y, float* out, int chunk) {
  const int first = thread_index() * chunk;
  for (int i = first; i < first + chunk; ++i) out[i] = a * x[i] + y[i];
}

__global__ void saxpy_full_grid(float a, const float* x, const float* y, float* out) {
  const int i = thread_index();
  out[i] = a * x[i] + y[i];
}

void saxpy(Jobs& jobs, RandomData& random) {
  constexpr int n = 3 << 20;
  constexpr int chunk = 32;
  constexpr float a = 2;
  const auto x = to_device(random.vector<float>(n));
  const auto y = to_device(random.vector<float>(n));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto lone = [&] { saxpy_lone_threads<<<n, 1>>>(a, x.data(), y.data(), out.data()); };
  const auto few = [&] {
    saxpy_few_blocks<<<8, block_size>>>(a, x.data(), y.data(), out.data(), n);
  };
  const auto chunks = [&] {
    saxpy_chunks<<<blocks / chunk, block_size>>>(a, x.data(), y.data(), out.data(), chunk);
  };
  const auto full = [&] {
    saxpy_full_grid<<<blocks, block_size>>>(a, x.data(), y.data(), out.data());
  };
  jobs.run("saxpy", out, exactly,
           {{"saxpy_lone_threads", lone},
            {"saxpy_few_blocks", few},
            {"saxpy_chunks", chunks},
            {"saxpy_full_grid", full}});
}

__global__ void permute_by_gather(const float* in, const int* source, float* out) {
  const int i = thread_index();
  out[i] = in[source[i]];
}

__global__ void permute_by_scatter(const float* in, const int* target, float* out) {
  const int i = thread_index();
  out[target[i]] = in[i];
}

void permutation(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 23;
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(1));
  std::vector<int> inverse(n);
  for (int i = 0; i < n; ++i) inverse[order[i]] = i;
  const auto source = to_device(order);
  const auto target = to_device(inverse);
  const auto in = to_device(random.vector<float>(n));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto gather = [&] {
    permute_by_gather<<<blocks, block_size>>>(in.data(), source.data(), out.data());
  };
  const auto scatter = [&] {
    permute_by_scatter<<<blocks, block_size>>>(in.data(), target.data(), out.data());
  };
  jobs.run("permutation", out, exactly,
           {{"permute_by_gather", gather}, {"permute_by_scatter", scatter}});
}

__device__ std::uint8_t grey_of(float red, float green, float blue) {
  return static_cast<std::uint8_t>((77 * red + 150 * green + 29 * blue) * (1.0f / 256));
}

__global__ void grey_down_columns(const std::uint8_t* rgb, std::uint8_t* grey, int width) {
  const int i = thread_index() * width + blockIdx.y * blockDim.y + threadIdx.y;
  grey[i] = grey_of(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}

__global__ void grey_along_rows(const std::uint8_t* rgb, std::uint8_t* grey, int width) {
  const int i = (blockIdx.y * blockDim.y + threadIdx.y) * width + thread_index();
  grey[i] = grey_of(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}

__global__ void grey_four_pixels(const uchar4* rgb, uchar4* grey) {
  const int i = thread_index();
  const uchar4 a = rgb[3 * i];
  const uchar4 b = rgb[3 * i + 1];
  const uchar4 c = rgb[3 * i + 2];
  grey[i] = make_uchar4(grey_of(a.x, a.y, a.z), grey_of(a.w, b.x, b.y), grey_of(b.z, b.w, c.x),
                        grey_of(c.y, c.z, c.w));
}

void rgb_to_grey(Jobs& jobs, RandomData& random) {
  constexpr int side = 4096;
  const auto rgb = to_device(random.vector<std::uint8_t>(3 * side * side));
  DeviceBuffer<std::uint8_t> grey(side * side);
  const dim3 block(16, 16);
  const dim3 grid(side / block.x, side / block.y);
  const auto columns = [&] { grey_down_columns<<<grid, block>>>(rgb.data(), grey.data(), side); };
  const auto rows = [&] { grey_along_rows<<<grid, block>>>(rgb.data(), grey.data(), side); };
  const auto four = [&] {
    grey_four_pixels<<<blocks_for(grey.size() / 4, block_size), block_size>>>(
        reinterpret_cast<const uchar4*>(rgb.data()), reinterpret_cast<uchar4*>(grey.data()));
  };
  jobs.run("rgb to grey", grey, exactly,
           {{"grey_down_columns", columns}, {"grey_along_rows", rows}, {"grey_four_pixels", four}});
}

int main(int argc, char** argv) {
  Jobs jobs(argc, argv);
  RandomData random;
  for (const auto job : {kinetic_energy, saxpy, permutation, rgb_to_grey}) job(jobs, random);
  return jobs.exit_status();
}
