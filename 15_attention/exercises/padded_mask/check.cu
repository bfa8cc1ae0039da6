#include "softmax_reference.cuh"

void masked_softmax(const float* scores, float* weights, unsigned length, unsigned padding);

static void try_length(unsigned length, unsigned padding, float low = -2, float high = 2,
                       bool hides_large = false) {
  harness::Trial trial("length = %u, padding = %u, scores from %g to %g%s", length, padding, low,
                       high, hides_large ? ", and 1e30 where hidden" : "");
  std::vector<float> values = trial.random_values(length * length, low, high);
  std::vector<double> expected(values.size());
  for (unsigned query = padding; query < length; ++query) {
    const unsigned first = query * length + padding;
    const std::vector<double> seen(&values[first], &values[query * length + query] + 1);
    const double total = harness::log_sum_exp(seen);
    for (std::size_t i = 0; i < seen.size(); ++i) expected[first + i] = std::exp(seen[i] - total);
  }
  for (unsigned i = 0; hides_large && i < values.size(); ++i) {
    if (i % length < padding || i % length > i / length) values[i] = 1e30F;
  }
  const auto scores = trial.input("scores", values);
  const auto weights =
      trial.output<float>("weights", values.size(), harness::Layout().columns(length));

  trial.run([&] { masked_softmax(scores.data(), weights.data(), length, padding); });

  trial.expect_near(weights, expected, 1e-4);
}

CHECK_CASE("no padding") {
  try_length(1, 0);
  try_length(3, 0);
  try_length(33, 0, -1000, -995);
  try_length(70, 0, 995, 1000, true);
}

CHECK_CASE("padding") {
  try_length(3, 1);
  try_length(4, 4);
  try_length(37, 5, -1000, -995);
  try_length(70, 33, -2, 2, true);
}
