#include "model_step.cuh"

using harness::Way;

void pick_likeliest(const float* logits, unsigned vocabulary, int* token, cudaStream_t stream);

// The largest logit is at each of `winners`, which are in rising order. A few others fall short of
// it by one bit.
static void try_winners(unsigned vocabulary, const std::vector<unsigned>& winners,
                        float largest = -90.3F, Way way = Way::direct) {
  harness::Trial trial("%u logits, %zu of them at the largest, %g%s", vocabulary, winners.size(),
                       largest, words_for(way));
  std::vector<float> values = trial.random_values(vocabulary, largest - 30, largest - 1);
  for (const unsigned i : trial.random_values(4, 0U, vocabulary - 1))
    values[i] = std::nextafter(largest, -INFINITY);
  for (const unsigned i : winners) values[i] = largest;
  const auto logits = trial.input("logits", values);
  const auto token = trial.output<int>("token", 1, harness::Memory::pinned);

  const auto step = [&](cudaStream_t stream) {
    pick_likeliest(logits.data(), vocabulary, token.data(), stream);
  };
  run_step(trial, way, step, token);

  const int picked = token.read()[0];
  for (std::size_t i = 1; i < winners.size(); ++i) {
    trial.expect(picked != static_cast<int>(winners[i]), "later_of_a_tie",
                 "You picked token " + std::to_string(picked) + ", but token " +
                     std::to_string(winners[0]) + " has the same logit.");
  }
  trial.expect_equal(token, std::vector<unsigned>{winners[0]});
  expect_unchanged(logits);
}

// The largest logit falls from trial to trial, which shows up a best value that is kept between
// calls.
CHECK_CASE("one winner") {
  try_winners(1, {0}, 1000);
  try_winners(33, {32}, 15);
  try_winners(211, {harness::Trial::random(1U, 210U)}, 0);
  try_winners(1025, {1024});
  try_winners(2053, {0}, -100);
  try_winners(50'257, {50'256}, -970);
}

CHECK_CASE("ties") {
  try_winners(2, {0, 1});
  try_winners(300, {37, 38, 64, 256, 299});
  try_winners(5000, {5, 5 + 3072, 5 + 4096});   // of one thread
  try_winners(5000, {1023, 1024, 2049, 4096});  // the first is of the last thread
  try_winners(50'257, {33'791, 33'792, 40'960, 50'256});
}

CHECK_CASE("can be recorded") {
  try_winners(211, {210}, -50, Way::in_a_graph);
  try_winners(50'257, {harness::Trial::random(1U, 50'256U)}, -100, Way::in_a_graph);
}

CHECK_TIMING { try_winners(50'257, {40'000}); }
