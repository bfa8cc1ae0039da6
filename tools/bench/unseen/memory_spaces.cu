// Jobs whose speed depends on how they use shared, local and constant memory, or atomics.
#include <cmath>
#include <cstdint>
#include <vector>

#include "jobs.cuh"

constexpr int list_length = 32;

// Each thread smooths a list of its own, in a row of shared memory that is `Pitch` floats long.
template <int Pitch>
__device__ void smooth_lists(const float* in, float* out, int passes) {
  __shared__ float lists[block_size][Pitch];
  const int first = blockIdx.x * block_size * list_length;
  for (int k = threadIdx.x; k < block_size * list_length; k += block_size)
    lists[k / list_length][k % list_length] = in[first + k];
  __syncthreads();
  float* list = lists[threadIdx.x];
  for (int pass = 0; pass < passes; ++pass) {
    for (int k = pass + 1; k < list_length; ++k) list[k] = 0.5f * (list[k - 1] + list[k]);
  }
  __syncthreads();
  for (int k = threadIdx.x; k < block_size * list_length; k += block_size)
    out[first + k] = lists[k / list_length][k % list_length];
}

__global__ void smooth_in_one_bank(const float* in, float* out, int passes) {
  smooth_lists<list_length>(in, out, passes);
}

__global__ void smooth_padded(const float* in, float* out, int passes) {
  smooth_lists<list_length + 1>(in, out, passes);
}

void smoothing(Jobs& jobs, RandomData& random) {
  constexpr int lists = 1 << 18;
  constexpr int passes = 8;
  const auto in = to_device(fractions(random, lists * list_length));
  DeviceBuffer<float> out(in.size());
  const unsigned blocks = blocks_for(lists, block_size);
  const auto one_bank = [&] {
    smooth_in_one_bank<<<blocks, block_size>>>(in.data(), out.data(), passes);
  };
  const auto padded = [&] { smooth_padded<<<blocks, block_size>>>(in.data(), out.data(), passes); };
  jobs.run("smoothing", out, {1e-5, 0},
           {{"smooth_in_one_bank", one_bank}, {"smooth_padded", padded}});
}

constexpr int frames = 15;

// The indices depend on the data, so the array must live in local memory.
__global__ void median_by_insertion(const float* video, float* median, int pixels) {
  const int i = thread_index();
  float sorted[frames];
  for (int frame = 0; frame < frames; ++frame) {
    const float value = video[frame * pixels + i];
    int place = frame;
    for (; place > 0 && sorted[place - 1] > value; --place) sorted[place] = sorted[place - 1];
    sorted[place] = value;
  }
  median[i] = sorted[frames / 2];
}

// Once the loops are unrolled, every index is known, and the array fits in registers.
__global__ void median_by_network(const float* video, float* median, int pixels) {
  const int i = thread_index();
  float sorted[frames];
#pragma unroll
  for (int frame = 0; frame < frames; ++frame) {
    float value = video[frame * pixels + i];
#pragma unroll
    for (int place = 0; place < frame; ++place) {
      const float smaller = fminf(sorted[place], value);
      value = fmaxf(sorted[place], value);
      sorted[place] = smaller;
    }
    sorted[frame] = value;
  }
  median[i] = sorted[frames / 2];
}

void median_of_frames(Jobs& jobs, RandomData& random) {
  constexpr int pixels = 1 << 20;
  const auto video = to_device(fractions(random, frames * pixels));
  DeviceBuffer<float> median(pixels);
  const unsigned blocks = blocks_for(pixels, block_size);
  const auto insertion = [&] {
    median_by_insertion<<<blocks, block_size>>>(video.data(), median.data(), pixels);
  };
  const auto network = [&] {
    median_by_network<<<blocks, block_size>>>(video.data(), median.data(), pixels);
  };
  jobs.run("median of frames", median, exactly,
           {{"median_by_insertion", insertion}, {"median_by_network", network}});
}

constexpr int byte_values = 256;
static_assert(byte_values == block_size, "each thread of a block looks after one entry of a table");
__constant__ float constant_table[byte_values];

__global__ void look_up_constant(const std::uint8_t* codes, float* out) {
  const int i = thread_index();
  out[i] = constant_table[codes[i]];
}

__global__ void look_up_global(const std::uint8_t* codes, const float* table, float* out) {
  const int i = thread_index();
  out[i] = table[codes[i]];
}

__global__ void look_up_shared(const std::uint8_t* codes, const float* table, float* out, int n) {
  __shared__ float shared_table[byte_values];
  shared_table[threadIdx.x] = table[threadIdx.x];
  __syncthreads();
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x) out[i] = shared_table[codes[i]];
}

void table_lookup(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 24;
  const auto codes = to_device(random.vector<std::uint8_t>(n));
  const auto values = random.vector<float>(byte_values);
  const auto table = to_device(values);
  CUDA_CHECK(cudaMemcpyToSymbol(constant_table, values.data(), table.bytes()));
  DeviceBuffer<float> out(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto constant = [&] { look_up_constant<<<blocks, block_size>>>(codes.data(), out.data()); };
  const auto global = [&] {
    look_up_global<<<blocks, block_size>>>(codes.data(), table.data(), out.data());
  };
  const auto shared = [&] {
    look_up_shared<<<2048, block_size>>>(codes.data(), table.data(), out.data(), n);
  };
  jobs.run(
      "table lookup", out, exactly,
      {{"look_up_constant", constant}, {"look_up_global", global}, {"look_up_shared", shared}});
}

__global__ void group_totals_global(const std::uint8_t* groups, const float* values,
                                    float* totals) {
  const int i = thread_index();
  atomicAdd(&totals[groups[i]], values[i]);
}

__global__ void group_totals_private(const std::uint8_t* groups, const float* values, float* totals,
                                     int n) {
  __shared__ float block_totals[byte_values];
  block_totals[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&block_totals[groups[i]], values[i]);
  __syncthreads();
  atomicAdd(&totals[threadIdx.x], block_totals[threadIdx.x]);
}

void group_totals(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 22;
  const auto groups = to_device(random.vector<std::uint8_t>(n));
  const auto values = to_device(whole_numbers(random, n));
  DeviceBuffer<float> totals(byte_values);
  const auto global = [&] {
    group_totals_global<<<blocks_for(n, block_size), block_size>>>(groups.data(), values.data(),
                                                                   totals.data());
  };
  const auto in_blocks = [&] {
    group_totals_private<<<512, block_size>>>(groups.data(), values.data(), totals.data(), n);
  };
  jobs.run("totals by group", totals, exactly,
           {{"group_totals_global", global}, {"group_totals_private", in_blocks}});
}

int main(int argc, char** argv) {
  Jobs jobs(argc, argv);
  RandomData random;
  for (const auto job : {smoothing, median_of_frames, table_lookup, group_totals})
    job(jobs, random);
  return jobs.exit_status();
}
