// Stage 15's softmax and layer norm, beside a plain copy and beside PyTorch.
#include <variant>

#include "../../../15_attention/ladder.cuh"
#include "data.cuh"
#include "pytorch.hpp"
#include "race.cuh"

namespace bench {
namespace {

constexpr std::size_t matrix_floats = 512 * mebibyte / sizeof(float);

struct Matrices {
  unsigned columns;
  unsigned rows = matrix_floats / columns;
  DeviceBuffer<float> a = signed_random_buffer<float>(matrix_floats, 12345);
  DeviceBuffer<float> b = signed_random_buffer<float>(matrix_floats, 67890);
  DeviceBuffer<float> gain = signed_random_buffer<float>(columns, 1234);
  DeviceBuffer<float> bias = signed_random_buffer<float>(columns, 5678);

  void run(Softmax kernel, float* out) const {
    launch_softmax(kernel, a.data(), out, rows, columns);
  }

  void run(LayerNorm kernel, float* out) const {
    launch_norm(kernel, a.data(), {gain.data(), bias.data()}, out, rows, columns);
  }

  void run(AddNorm kernels, float* out) const {
    launch_add_norm(kernels, a.data(), b.data(), {gain.data(), bias.data()}, out, rows, columns);
  }
};

// The rungs of one job must agree with its first, to within `distance`.
template <typename Job>
Race race_job(const std::string& name, const Matrices& matrices, double distance) {
  DeviceBuffer<float> out(matrix_floats);
  DeviceBuffer<float> expected(matrix_floats);
  matrices.run(Job{}, expected.data());

  const std::size_t bytes = (std::is_same_v<Job, AddNorm> ? 3 : 2) * out.bytes();
  std::vector<Contestant> contestants;
  for (const Rung& rung : attention_ladder) {
    if (const Job* kernel = std::get_if<Job>(&rung.kernel))
      contestants.push_back({rung.name, bytes, [&, kernel] { matrices.run(*kernel, out.data()); }});
  }
  const std::string work = name + ", rows of " + std::to_string(matrices.columns);
  require_right(work, contestants, output_near(expected, out.data(), distance));
  if (std::is_same_v<Job, AddNorm>) return {work, time_in_turn(contestants), {}};

  const Target target{contestants.back().name, {"copy"}, 0.90};
  const auto copy = [&] {
    CUDA_CHECK(cudaMemcpyAsync(out.data(), matrices.a.data(), out.bytes(), cudaMemcpyDefault));
  };
  contestants.push_back({"copy", bytes, copy});
  return {work, time_in_turn(contestants), {target}};
}

}  // namespace

void race_rows(std::vector<Race>& races) {
  std::vector<PeerRace> softmaxes;
  std::vector<PeerRace> norms;
  std::vector<Race> fusions;
  for (const unsigned columns : {1024, 8192}) {
    const Matrices matrices{columns};
    const std::string sizes = std::to_string(matrices.rows) + "," + std::to_string(columns);
    softmaxes.push_back(
        {race_job<Softmax>("softmax", matrices, 1e-5 / columns), "softmax:" + sizes, {}});
    norms.push_back({race_job<LayerNorm>("layer norm", matrices, 1e-5), "norm:" + sizes, {}});
    fusions.push_back(race_job<AddNorm>("add and layer norm", matrices, 1e-5));
  }
  softmaxes.insert(softmaxes.end(), norms.begin(), norms.end());
  append_with_pytorch(races, softmaxes);
  races.insert(races.end(), fusions.begin(), fusions.end());
}

}  // namespace bench
