// For the checks of stage 16, whose answers are steps of a model that a graph replays.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "halves.cuh"
#include "model_parts.cuh"
#include "product.cuh"

namespace harness {

// Room for any order of summing in float, and for the fast forms of exp and tanh.
constexpr double step_tolerance = 1e-3;

// How a step is called: in the default stream, or recorded once and then launched twice.
enum class Way { direct, in_a_graph };

inline const char* words_for(Way way) { return way == Way::direct ? "" : ", in a graph"; }

inline void expect_success(cudaError_t status, const char* reason, const std::string& what) {
  Trial::expect(status == cudaSuccess, reason, what + cudaGetErrorName(status) + ".");
}

inline void expect_success(cudaError_t status) {
  expect_success(status, "device_error", "The device reports ");
}

// Its stream is a blocking one, as the model's is, so work in the default stream spoils it.
class Recording {
 public:
  template <typename Step>
  explicit Recording(Step step) {
    cudaGraph_t recorded = nullptr;
    expect_success(cudaStreamCreate(&stream_));
    expect_success(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    step(stream_);
    expect_success(cudaStreamEndCapture(stream_, &recorded), "not_recorded",
                   "Your function cannot be recorded in a graph: ");
    std::size_t nodes = 0;
    expect_success(cudaGraphGetNodes(recorded, nullptr, &nodes));
    Trial::expect(nodes > 0, "not_recorded", "Your function put no work in the given stream.");
    expect_success(cudaGraphInstantiate(&graph_, recorded));
    expect_success(cudaGraphDestroy(recorded));
  }

  ~Recording() {
    cudaGraphExecDestroy(graph_);
    cudaStreamDestroy(stream_);
  }

  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;

  void launch() const { expect_success(cudaGraphLaunch(graph_, stream_)); }

 private:
  cudaStream_t stream_ = nullptr;
  cudaGraphExec_t graph_ = nullptr;
};

// Runs step(stream), and waits for it. `prepare` comes just before the run that counts: it restores
// the results, and moves the cursor from where it was while the graph was recorded.
template <typename Step, typename Prepare>
void run_step(Trial& trial, Way way, Step step, Prepare prepare) {
  if (way == Way::direct) {
    prepare();
    trial.run([&] { step(nullptr); });
    trial.expect_at_most("host_waits", 0);
    trial.expect_at_most("blocking_copies", 0);
    expect_success(cudaDeviceSynchronize());
    return;
  }
  const Recording recording(step);
  trial.run([&] { recording.launch(); });
  expect_success(cudaDeviceSynchronize());
  prepare();
  trial.run([&] { recording.launch(); });
  expect_success(cudaDeviceSynchronize());
}

// For a step with one result and no cursor.
template <typename Step, typename T>
void run_step(Trial& trial, Way way, Step step, const Array<T>& result) {
  run_step(trial, way, step, [&] { result.storage().restore(); });
}

// While a graph is recorded, it says that the text has only begun. Otherwise it starts at its goal,
// since a run that is timed is repeated, and gets all its arrays back as they started.
class MovingCursor {
 public:
  MovingCursor(Trial& trial, Way way, Cursor goal)
      : array_(trial.input("cursor", std::vector{way == Way::direct ? goal : Cursor{}})),
        goal_(goal) {}

  const Cursor* data() const { return array_.data(); }

  void move_to_goal() const {
    expect_success(cudaMemcpy(array_.data(), &goal_, sizeof goal_, cudaMemcpyHostToDevice));
    expect_success(cudaDeviceSynchronize());
  }

  void expect_unchanged() const {
    Trial::expect(std::memcmp(array_.storage().on_host(), &goal_, sizeof goal_) == 0,
                  "input_changed", "Your code changed the cursor, which it may only read.");
  }

 private:
  Array<Cursor> array_;
  Cursor goal_;
};

template <typename... T>
void expect_unchanged(const Array<T>&... arrays) {
  (Trial::expect(
       std::memcmp(arrays.storage().on_host(), &arrays[0], arrays.size() * sizeof(T)) == 0,
       "input_changed",
       "Your code changed " + arrays.storage().name() + ", which it may only read."),
   ...);
}

// Random eighths times `scale`, a power of two. So that millions are quick to make, they repeat
// after a prime number of them.
class Halves {
 public:
  Halves(Trial& trial, const char* name, std::size_t rows, unsigned columns, float scale = 1)
      : period_(scaled_fractions(rows * columns < most ? rows * columns : most, scale)),
        array_(trial.input(name, repeated(rows * columns), Layout().columns(columns))),
        columns_(columns) {}

  const Array<half>& array() const { return array_; }
  half* data() const { return array_.data(); }
  WeightMatrix matrix() const {
    return {data(), static_cast<unsigned>(array_.size() / columns_), columns_};
  }

  double at(std::size_t row, unsigned column) const {
    return period_[(row * columns_ + column) % most];
  }

  std::vector<double> times(const std::vector<double>& x) const {
    std::vector<double> y(array_.size() / columns_);
    const float* weights = period_.data();
    const double* factors = x.data();
    const unsigned columns = columns_;
    std::size_t place = 0;
    for (double& result : y) {
      double sum = 0;
      for (unsigned i = 0; i < columns; ++i) sum += weights[place++ % most] * factors[i];
      result = sum;
    }
    return y;
  }

 private:
  static constexpr std::size_t most = 10'007;

  static std::vector<float> scaled_fractions(std::size_t n, float scale) {
    std::vector<float> values = exact_fractions(n);
    for (float& value : values) value *= scale;
    return values;
  }

  std::vector<half> repeated(std::size_t n) const {
    const std::vector<half> period = to_halves(period_);
    std::vector<half> values(n);
    for (std::size_t i = 0; i < n; i += most) {
      std::memcpy(static_cast<void*>(&values[i]), period.data(),
                  (n - i < most ? n - i : most) * sizeof(half));
    }
    return values;
  }

  std::vector<float> period_;
  Array<half> array_;
  unsigned columns_;
};

// Their products with eighths add up exactly in float, in any order, and not in half.
inline std::vector<float> whole_activations(std::size_t n) {
  const std::vector<int> values = Trial::random_values(n, -3000, 3000);
  return {values.begin(), values.end()};
}

inline std::vector<double> to_doubles(const std::vector<float>& values) {
  return {values.begin(), values.end()};
}

struct RandomLinear {
  RandomLinear(Trial& trial, unsigned rows, unsigned columns, float scale = 1)
      : weights(trial, "weights", rows, columns, scale),
        bias(trial.input("linear.bias", exact_fractions(rows))) {}

  LinearLayer layer() const { return {weights.matrix(), bias.data()}; }
  void expect_unchanged() const { harness::expect_unchanged(weights.array(), bias); }

  std::vector<double> of(const std::vector<double>& x) const {
    std::vector<double> y = weights.times(x);
    for (std::size_t i = 0; i < y.size(); ++i) y[i] += bias[i];
    return y;
  }

  Halves weights;
  Array<float> bias;
};

// What a layer norm is given. GPT-2's vectors have a few huge elements among ordinary ones.
enum class Activations { ordinary, huge, tiny, zeros };

inline const char* words_for(Activations kind) {
  if (kind == Activations::huge) return ", some of x in the thousands";
  if (kind == Activations::tiny) return ", x near 0";
  return kind == Activations::zeros ? ", x all zeros" : "";
}

inline std::vector<float> activations(Activations kind, unsigned width) {
  if (kind == Activations::zeros) return std::vector<float>(width);
  if (kind == Activations::tiny) return Trial::random_values(width, -0.002F, 0.004F);
  std::vector<float> x = Trial::random_values(width, -2.0F, 4.0F);
  if (kind == Activations::huge) {
    x[Trial::random(0U, width - 2)] = 3000;
    x.back() = -1500;
  }
  return x;
}

struct RandomNorm {
  RandomNorm(Trial& trial, unsigned width)
      : gain(trial.input("norm.gain", trial.random_values(width, -2.0F, 2.0F))),
        bias(trial.input("norm.bias", trial.random_values(width, -1.0F, 1.0F))) {}

  NormLayer layer() const { return {gain.data(), bias.data()}; }
  void expect_unchanged() const { harness::expect_unchanged(gain, bias); }

  std::vector<double> of(const std::vector<float>& x) const {
    const auto width = static_cast<double>(x.size());
    double mean = 0;
    double variance = 0;
    for (const float value : x) mean += value / width;
    for (const float value : x) variance += (value - mean) * (value - mean) / width;
    const double spread = std::sqrt(variance + norm_epsilon);
    std::vector<double> y(x.size());
    for (std::size_t i = 0; i < y.size(); ++i) y[i] = (x[i] - mean) / spread * gain[i] + bias[i];
    return y;
  }

  Array<float> gain;
  Array<float> bias;
};

// A small input, of which one block may rightly read all.
inline const float* rehearsed_vector(const Rehearsal& huge, const char* name, unsigned length) {
  return huge.values(name, std::vector<float>(length));
}

inline WeightMatrix rehearsed_matrix(const Rehearsal& huge, unsigned rows, unsigned columns) {
  return {huge.input<half>("weights", std::size_t{rows} * columns), rows, columns};
}

inline LinearLayer rehearsed_linear(const Rehearsal& huge, unsigned rows, unsigned columns) {
  return {rehearsed_matrix(huge, rows, columns), rehearsed_vector(huge, "linear.bias", rows)};
}

inline NormLayer rehearsed_norm(const Rehearsal& huge, unsigned width) {
  return {rehearsed_vector(huge, "norm.gain", width), rehearsed_vector(huge, "norm.bias", width)};
}

}  // namespace harness
