// Jobs with much arithmetic: precision, special functions and branches.
#include <cmath>
#include <vector>

#include "jobs.cuh"

// The standard normal distribution, by the polynomial of Abramowitz and Stegun.
template <typename Real>
__device__ Real normal_below(Real d) {
  const Real k = 1 / (1 + Real(0.2316419) * fabs(d));
  const Real polynomial =
      k * (Real(0.31938153) +
           k * (Real(-0.356563782) +
                k * (Real(1.781477937) + k * (Real(-1.821255978) + k * Real(1.330274429)))));
  const Real tail = Real(0.3989422804) * exp(-d * d / 2) * polynomial;
  return d > 0 ? 1 - tail : tail;
}

template <typename Real>
__device__ Real call_price(Real stock, Real strike, Real years) {
  constexpr Real rate = 0.02;
  constexpr Real volatility = 0.3;
  const Real spread = volatility * sqrt(years);
  const Real d = (log(stock / strike) + (rate + volatility * volatility / 2) * years) / spread;
  return stock * normal_below(d) - strike * exp(-rate * years) * normal_below(d - spread);
}

__global__ void black_scholes_double(const float* stock, const float* strike, const float* years,
                                     float* price) {
  const int i = thread_index();
  price[i] = static_cast<float>(call_price<double>(stock[i], strike[i], years[i]));
}

__global__ void black_scholes_float(const float* stock, const float* strike, const float* years,
                                    float* price) {
  const int i = thread_index();
  price[i] = call_price<float>(stock[i], strike[i], years[i]);
}

void black_scholes(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 22;
  const auto between = [&](float least, float most) {
    std::vector<float> values = fractions(random, n);
    for (float& value : values) value = least + (most - least) * value;
    return to_device(values);
  };
  const auto stock = between(5, 30);
  const auto strike = between(1, 100);
  const auto years = between(0.25f, 10);
  DeviceBuffer<float> price(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto doubles = [&] {
    black_scholes_double<<<blocks, block_size>>>(stock.data(), strike.data(), years.data(),
                                                 price.data());
  };
  const auto floats = [&] {
    black_scholes_float<<<blocks, block_size>>>(stock.data(), strike.data(), years.data(),
                                                price.data());
  };
  jobs.run("Black-Scholes", price, {1e-4, 1e-3},
           {{"black_scholes_double", doubles}, {"black_scholes_float", floats}});
}

constexpr int harmonics = 32;

__global__ void sawtooth_accurate(const float* phase, float* out) {
  const float x = phase[thread_index()];
  float sum = 0;
  for (int k = 1; k <= harmonics; ++k) sum += sinf(k * x) / k;
  out[thread_index()] = sum;
}

__global__ void sawtooth_intrinsics(const float* phase, float* out) {
  const float x = phase[thread_index()];
  float sum = 0;
  for (int k = 1; k <= harmonics; ++k) sum += __fdividef(__sinf(k * x), k);
  out[thread_index()] = sum;
}

void fourier_series(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 21;
  const auto phase = to_device(random.vector<float>(n));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto accurate = [&] {
    sawtooth_accurate<<<blocks, block_size>>>(phase.data(), out.data());
  };
  const auto intrinsics = [&] {
    sawtooth_intrinsics<<<blocks, block_size>>>(phase.data(), out.data());
  };
  jobs.run("Fourier series", out, {0, 1e-3},
           {{"sawtooth_accurate", accurate}, {"sawtooth_intrinsics", intrinsics}});
}

constexpr int laws = 4;

// Euler's method, for one of four laws of growth and decay.
__device__ float evolve(int law, float x, int steps) {
  constexpr float dt = 0.01f;
  if (law == 0) {
    for (int step = 0; step < steps; ++step) x += dt * x * (1 - x);
  } else if (law == 1) {
    for (int step = 0; step < steps; ++step) x -= dt * x * x;
  } else if (law == 2) {
    for (int step = 0; step < steps; ++step) x += dt * (x - x * x * x);
  } else {
    for (int step = 0; step < steps; ++step) x += dt * (0.5f - x);
  }
  return x;
}

__global__ void evolve_divergent(const float* in, float* out, int steps) {
  const int i = thread_index();
  out[i] = evolve(i % laws, in[i], steps);
}

// Each warp takes those of the block's elements that follow one law.
__global__ void evolve_uniform(const float* in, float* out, int steps) {
  constexpr int per_law = block_size / laws;
  const int law = threadIdx.x / per_law;
  const int i = blockIdx.x * block_size + threadIdx.x % per_law * laws + law;
  out[i] = evolve(law, in[i], steps);
}

void growth(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 20;
  constexpr int steps = 200;
  const auto in = to_device(fractions(random, n));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto divergent = [&] {
    evolve_divergent<<<blocks, block_size>>>(in.data(), out.data(), steps);
  };
  const auto uniform = [&] {
    evolve_uniform<<<blocks, block_size>>>(in.data(), out.data(), steps);
  };
  jobs.run("laws of growth", out, {1e-4, 1e-6},
           {{"evolve_divergent", divergent}, {"evolve_uniform", uniform}});
}

__global__ void softmax_by_thread(const float* in, float* out, int columns) {
  const int start = thread_index() * columns;
  const int end = start + columns;
  float most = -INFINITY;
  for (int i = start; i < end; ++i) most = fmaxf(most, in[i]);
  float sum = 0;
  for (int i = start; i < end; ++i) sum += expf(in[i] - most);
  for (int i = start; i < end; ++i) out[i] = expf(in[i] - most) / sum;
}

__global__ void softmax_by_warp(const float* in, float* out, int columns) {
  const int row = thread_index() / warp_size;
  const int start = row * columns + threadIdx.x % warp_size;
  const int end = (row + 1) * columns;
  float most = -INFINITY;
  for (int i = start; i < end; i += warp_size) most = fmaxf(most, in[i]);
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    most = fmaxf(most, __shfl_xor_sync(all_lanes, most, distance));
  float sum = 0;
  for (int i = start; i < end; i += warp_size) sum += expf(in[i] - most);
  sum = warp_sum(sum);
  for (int i = start; i < end; i += warp_size) out[i] = expf(in[i] - most) / sum;
}

void softmax(Jobs& jobs, RandomData& random) {
  constexpr int rows = 8192;
  constexpr int columns = 1000;
  const auto in = to_device(random.vector<float>(rows * columns));
  DeviceBuffer<float> out(in.size());
  const unsigned blocks = blocks_for(rows, block_size);
  const auto by_thread = [&] {
    softmax_by_thread<<<blocks, block_size>>>(in.data(), out.data(), columns);
  };
  const auto by_warp = [&] {
    softmax_by_warp<<<blocks * warp_size, block_size>>>(in.data(), out.data(), columns);
  };
  jobs.run("softmax", out, {1e-4, 0},
           {{"softmax_by_thread", by_thread}, {"softmax_by_warp", by_warp}});
}

int main(int argc, char** argv) {
  Jobs jobs(argc, argv);
  RandomData random;
  for (const auto job : {black_scholes, fourier_series, growth, softmax}) job(jobs, random);
  return jobs.exit_status();
}
