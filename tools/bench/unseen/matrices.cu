// Sums and products of matrices. They hold small whole numbers, so no order of additions rounds.
#include <cuda_fp16.h>
#include <mma.h>

#include <random>
#include <vector>

#include "jobs.cuh"

__global__ void row_sum_by_thread(const float* matrix, float* sums, int columns) {
  const int row = thread_index();
  float sum = 0;
  for (int column = 0; column < columns; ++column) sum += matrix[row * columns + column];
  sums[row] = sum;
}

__global__ void column_sum_by_thread(const float* matrix, float* sums, int rows, int columns) {
  const int column = thread_index();
  float sum = 0;
  for (int row = 0; row < rows; ++row) sum += matrix[row * columns + column];
  sums[column] = sum;
}

__global__ void row_sum_by_warp(const float* matrix, float* sums, int columns) {
  const int row = thread_index() / warp_size;
  const int lane = threadIdx.x % warp_size;
  float sum = 0;
  for (int column = lane; column < columns; column += warp_size)
    sum += matrix[row * columns + column];
  sum = warp_sum(sum);
  if (lane == 0) sums[row] = sum;
}

void row_sums(Jobs& jobs, RandomData& random) {
  constexpr int rows = 16384;
  constexpr int columns = 1024;
  const auto values = whole_numbers(random, rows * columns);
  const auto matrix = to_device(values);
  const auto turned = to_device(transposed(values, rows, columns));
  DeviceBuffer<float> sums(rows);
  const unsigned blocks = blocks_for(rows, block_size);
  const auto by_thread = [&] {
    row_sum_by_thread<<<blocks, block_size>>>(matrix.data(), sums.data(), columns);
  };
  const auto as_columns = [&] {
    column_sum_by_thread<<<blocks, block_size>>>(turned.data(), sums.data(), columns, rows);
  };
  const auto by_warp = [&] {
    row_sum_by_warp<<<blocks * warp_size, block_size>>>(matrix.data(), sums.data(), columns);
  };
  jobs.run("row sums", sums, exactly,
           {{"row_sum_by_thread", by_thread},
            {"column_sum_by_thread", as_columns},
            {"row_sum_by_warp", by_warp}});
}

__global__ void gemv_by_thread(const float* matrix, const float* x, float* y, int columns) {
  const int row = thread_index();
  float sum = 0;
  for (int column = 0; column < columns; ++column)
    sum += matrix[row * columns + column] * x[column];
  y[row] = sum;
}

__global__ void gemv_by_block(const float* matrix, const float* x, float* y, int columns) {
  __shared__ float sums[block_size];
  const int row = blockIdx.x;
  float sum = 0;
  for (int column = threadIdx.x; column < columns; column += block_size)
    sum += matrix[row * columns + column] * x[column];
  sums[threadIdx.x] = sum;
  for (unsigned active = block_size / 2; active > 0; active /= 2) {
    __syncthreads();
    if (threadIdx.x < active) sums[threadIdx.x] += sums[threadIdx.x + active];
  }
  if (threadIdx.x == 0) y[row] = sums[0];
}

void gemv(Jobs& jobs, RandomData& random) {
  constexpr int n = 4096;
  const auto matrix = to_device(whole_numbers(random, n * n));
  const auto x = to_device(whole_numbers(random, n));
  DeviceBuffer<float> y(n);
  const auto by_thread = [&] {
    gemv_by_thread<<<blocks_for(n, block_size), block_size>>>(matrix.data(), x.data(), y.data(), n);
  };
  const auto by_block = [&] {
    gemv_by_block<<<n, block_size>>>(matrix.data(), x.data(), y.data(), n);
  };
  jobs.run("gemv", y, exactly, {{"gemv_by_thread", by_thread}, {"gemv_by_block", by_block}});
}

// Compressed sparse rows: those of row r are the entries from starts[r] up to starts[r + 1].
struct SparseMatrix {
  const int* starts;
  const int* columns;
  const float* values;
};

__global__ void spmv_by_thread(SparseMatrix matrix, const float* x, float* y) {
  const int row = thread_index();
  float sum = 0;
  for (int i = matrix.starts[row]; i < matrix.starts[row + 1]; ++i)
    sum += matrix.values[i] * x[matrix.columns[i]];
  y[row] = sum;
}

__global__ void spmv_by_warp(SparseMatrix matrix, const float* x, float* y) {
  const int row = thread_index() / warp_size;
  const int lane = threadIdx.x % warp_size;
  float sum = 0;
  for (int i = matrix.starts[row] + lane; i < matrix.starts[row + 1]; i += warp_size)
    sum += matrix.values[i] * x[matrix.columns[i]];
  sum = warp_sum(sum);
  if (lane == 0) y[row] = sum;
}

void spmv(Jobs& jobs, RandomData& random) {
  constexpr int n = 1 << 16;
  constexpr int band = 2048;
  std::mt19937 generator(1);
  std::vector<int> row_starts{0};
  std::vector<int> entry_columns;
  for (int row = 0; row < n; ++row) {
    for (int left = 16 + generator() % 224; left > 0; --left)
      entry_columns.push_back((row + generator() % band) % n);
    row_starts.push_back(entry_columns.size());
  }
  const auto starts = to_device(row_starts);
  const auto columns = to_device(entry_columns);
  const auto values = to_device(whole_numbers(random, columns.size()));
  const SparseMatrix matrix{starts.data(), columns.data(), values.data()};
  const auto x = to_device(whole_numbers(random, n));
  DeviceBuffer<float> y(n);
  const unsigned blocks = blocks_for(n, block_size);
  const auto by_thread = [&] {
    spmv_by_thread<<<blocks, block_size>>>(matrix, x.data(), y.data());
  };
  const auto by_warp = [&] {
    spmv_by_warp<<<blocks * warp_size, block_size>>>(matrix, x.data(), y.data());
  };
  jobs.run("spmv", y, exactly, {{"spmv_by_thread", by_thread}, {"spmv_by_warp", by_warp}});
}

constexpr int tile = 16;

__global__ void half_product_plain(const half* a, const half* b, float* c, int n) {
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += __half2float(a[row * n + k]) * __half2float(b[k * n + column]);
  c[row * n + column] = sum;
}

// Each warp makes one tile of c.
__global__ void half_product_wmma(const half* a, const half* b, float* c, int n) {
  namespace wmma = nvcuda::wmma;
  const int row = blockIdx.y * tile;
  const int column = thread_index() / warp_size * tile;
  wmma::fragment<wmma::matrix_a, tile, tile, tile, half, wmma::row_major> a_tile;
  wmma::fragment<wmma::matrix_b, tile, tile, tile, half, wmma::row_major> b_tile;
  wmma::fragment<wmma::accumulator, tile, tile, tile, float> sums;
  wmma::fill_fragment(sums, 0.0f);
  for (int k = 0; k < n; k += tile) {
    wmma::load_matrix_sync(a_tile, a + row * n + k, n);
    wmma::load_matrix_sync(b_tile, b + k * n + column, n);
    wmma::mma_sync(sums, a_tile, b_tile, sums);
  }
  wmma::store_matrix_sync(c + row * n + column, sums, n, wmma::mem_row_major);
}

void half_product(Jobs& jobs, RandomData& random) {
  constexpr int n = 640;
  const auto random_matrix = [&] {
    std::vector<half> values;
    for (const float value : whole_numbers(random, n * n)) values.push_back(__float2half(value));
    return to_device(values);
  };
  const auto a = random_matrix();
  const auto b = random_matrix();
  DeviceBuffer<float> c(n * n);
  constexpr int tiles = n / tile;
  constexpr int warps = 4;
  const auto plain = [&] {
    half_product_plain<<<dim3(tiles, tiles), dim3(tile, tile)>>>(a.data(), b.data(), c.data(), n);
  };
  const auto tensor = [&] {
    half_product_wmma<<<dim3(tiles / warps, tiles), warps * warp_size>>>(a.data(), b.data(),
                                                                         c.data(), n);
  };
  jobs.run("half product", c, exactly,
           {{"half_product_plain", plain}, {"half_product_wmma", tensor}});
}

int main(int argc, char** argv) {
  Jobs jobs(argc, argv);
  RandomData random;
  for (const auto job : {row_sums, gemv, spmv, half_product}) job(jobs, random);
  return jobs.exit_status();
}
