// Stage 07: a transpose, and why the order in which a warp touches memory matters.
#include <algorithm>
#include <cstddef>
#include <vector>

#include "../common/buffer.cuh"
#include "../common/compare.hpp"
#include "../common/measure.cuh"
#include "../common/problem.cuh"
#include "../common/random.hpp"
#include "transpose.cuh"

constexpr Option rows_option{"--rows", "rows of the input"};
constexpr Option columns_option{"--columns", "columns of the input"};
constexpr Option naive_block_option{block_option.name, "threads in each block of the naive rung"};

// The default shapes are not square and not whole tiles, because either would hide mistakes.
Shape read_shape(const Arguments& arguments, const cudaDeviceProp& device, unsigned block_size) {
  const Shape usual = is_simulator(device) ? Shape{200, 136} : Shape{8200, 6152};
  const std::size_t most =
      longest_problem(device, {2 * sizeof(float), 3 * sizeof(float)}, block_size);
  const std::size_t rows = arguments.number(rows_option.name, usual.rows, 0, most);
  const std::size_t widest = most / std::max<std::size_t>(rows, 1);
  return {rows, arguments.number(columns_option.name, std::min(usual.columns, widest), 0, widest)};
}

int main(int argc, char** argv) {
  const Arguments arguments(argc, argv, {rows_option, columns_option, naive_block_option});
  const cudaDeviceProp device = require_gpu();
  const unsigned block_size = read_block_size(arguments, device);
  const Shape shape = read_shape(arguments, device, block_size);

  const std::vector<float> in = RandomData().vector<float>(shape.size());
  const std::vector<float> expected = transpose_on_cpu(in, shape);
  const DeviceBuffer<float> device_in = to_device(in);
  DeviceBuffer<float> device_out(shape.size());

  for (const TransposeRung& rung : transpose_ladder) {
    const auto transpose = [&] {
      launch_transpose(rung.kernel, device_in.data(), device_out.data(), shape, block_size);
    };
    CUDA_CHECK(cudaMemset(device_out.data(), 0xFF, device_out.bytes()));
    transpose();
    const std::vector<float> out = to_host(device_out);
    const Tolerance none{0, 0};  // a transpose does no arithmetic
    if (!check_result(rung.name, out.data(), expected.data(), out.size(), none)) return exit_wrong;
    report_speed(device, 2 * device_in.bytes(), transpose);  // one read and one write
  }
  return 0;
}
