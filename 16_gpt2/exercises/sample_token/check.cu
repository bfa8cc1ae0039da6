#include "model_step.cuh"

using harness::Way;

void sample_token(const float* logits, unsigned vocabulary, float temperature, float chance,
                  int* token, cudaStream_t stream);

constexpr double slack = 2e-4;
constexpr float nearly_one = 0x1.fffffep-1F;

struct Lottery {
  // Quarters, so that even at the lowest temperature no weight hangs on a rounding.
  Lottery(unsigned vocabulary, float heat, int lowest = -110, int highest = -100)
      : temperature(heat) {
    for (const int quarters : harness::Trial::random_values(vocabulary, 4 * lowest, 4 * highest)) {
      logits.push_back(static_cast<float>(quarters) / 4);
    }
    add_up();
  }

  void add_up() {
    double largest = -HUGE_VAL;
    for (const float logit : logits) largest = std::fmax(largest, logit);
    edges = {0};
    for (const float logit : logits)
      edges.push_back(edges.back() + std::exp((logit - largest) / temperature));
    const double total = edges.back();
    for (double& edge : edges) edge /= total;
  }

  float middle_of(unsigned token) const {
    return std::fmin((edges[token] + edges[token + 1]) / 2, nearly_one);
  }

  float temperature;
  std::vector<float> logits;
  std::vector<double> edges;  // token i is right for the chances from edges[i] to edges[i + 1]
};

static void try_chance(const Lottery& lottery, float chance, Way way = Way::direct) {
  const auto vocabulary = static_cast<unsigned>(lottery.logits.size());
  harness::Trial trial("%u logits, temperature %g, chance %.8g%s", vocabulary, lottery.temperature,
                       chance, words_for(way));
  if (vocabulary < 10'000) trial.allow_serial_work();
  const auto logits = trial.input("logits", lottery.logits);
  const auto token = trial.output<int>("token", 1, harness::Memory::pinned);

  const auto step = [&](cudaStream_t stream) {
    sample_token(logits.data(), vocabulary, lottery.temperature, chance, token.data(), stream);
  };
  run_step(trial, way, step, token);

  const int drawn = token.read()[0];
  const bool is_token = drawn >= 0 && drawn < static_cast<int>(vocabulary);
  trial.expect(is_token, "no_token",
               "*token is " + std::to_string(drawn) +
                   ", which is no token. Either it was never set, or the search ran off the end.");
  const double* edges = lottery.edges.data();
  if (chance < edges[drawn] - slack || chance > edges[drawn + 1] + slack) {
    int right = 0;
    while (edges[right + 1] <= chance) ++right;
    trial.expect_equal("*token", drawn, right);
  }
  expect_unchanged(logits);
}

// As in the real model, a few tokens have most of the weight, and each of them must be hit exactly.
static void try_favourites(unsigned vocabulary, const std::vector<unsigned>& favourites,
                           Way way = Way::direct) {
  Lottery lottery(vocabulary, 0.8F, -120, -110);
  for (const unsigned i : favourites) lottery.logits[i] = harness::Trial::random(-101.0F, -100.0F);
  lottery.add_up();
  for (const unsigned i : favourites) try_chance(lottery, lottery.middle_of(i), way);
}

CHECK_CASE("the token under the point") {
  try_chance(Lottery(1, 1), 0.5F);
  const Lottery few(5, 2, -1, 1);
  for (unsigned i = 0; i < 5; ++i) try_chance(few, few.middle_of(i));
  try_favourites(1025, {0, 4, 5, 511, 512, 1023, 1024});
  try_favourites(50'257, {196, 197, 50'256});
}

CHECK_CASE("any temperature") {
  try_chance(Lottery(211, 10), 0.9F);
  try_chance(Lottery(211, 1, -1000, 1000), 0.3F);
  try_chance(Lottery(777, 0.001F), 0.6F);
  try_chance(Lottery(50'257, 1.5F), harness::Trial::random(0.1F, 0.9F));
}

// Whether rounding carries the point past the end is a matter of luck, so it gets many tries.
CHECK_CASE("chances at the edges") {
  for (unsigned vocabulary = 3; vocabulary < 900; vocabulary += 37)
    try_chance(Lottery(vocabulary, 3), nearly_one);
  const Lottery even(512, 1, -100, -100);
  for (const float chance : {0.0F, 0.25F, 0.5F, nearly_one}) try_chance(even, chance);
  const Lottery uneven(768, 3);
  for (unsigned i = 48; i < 768; i += 48) try_chance(uneven, static_cast<float>(uneven.edges[i]));
  const Lottery real(50'257, 0.8F);
  for (const float chance : {0.0F, nearly_one}) try_chance(real, chance);
}

CHECK_CASE("can be recorded") { try_favourites(50'257, {262, 40'000}, Way::in_a_graph); }

CHECK_TIMING { try_chance(Lottery(50'257, 0.8F), 0.7F); }
