#include "model_step.cuh"

using harness::Way;

void embed_token(const Cursor* cursor, WeightMatrix tokens, WeightMatrix positions, float* x,
                 cudaStream_t stream);

// The cursor ends at the last row of both tables, so that a row too far is out of bounds.
static void try_tables(unsigned vocabulary, unsigned context, unsigned width) {
  harness::Trial trial("token %u at position %u, width %u, in a graph", vocabulary - 1, context - 1,
                       width);
  // Most of both tables is rightly left alone, and a graph has no host work.
  trial.allow_host_work();
  // At these scales a half cannot hold the sum.
  const harness::Halves tokens(trial, "tokens", vocabulary, width, 4);
  const harness::Halves positions(trial, "positions", context, width, 0x1p-10F);
  const harness::MovingCursor cursor(trial, Way::in_a_graph,
                                     {static_cast<int>(vocabulary - 1), context - 1});
  const auto x = trial.output<float>("x", width);

  const auto step = [&](cudaStream_t stream) {
    embed_token(cursor.data(), tokens.matrix(), positions.matrix(), x.data(), stream);
  };
  harness::run_step(trial, Way::in_a_graph, step, [&] {
    x.storage().restore();
    cursor.move_to_goal();
  });

  std::vector<double> expected;
  expected.reserve(width);
  for (unsigned i = 0; i < width; ++i) {
    expected.push_back(tokens.at(vocabulary - 1, i) + positions.at(context - 1, i));
  }
  trial.expect_equal(x, expected);
  trial.expect_at_least("threads", static_cast<double>(width) / chunk_length);
  harness::expect_unchanged(tokens.array(), positions.array());
  cursor.expect_unchanged();
}

CHECK_CASE("follows the cursor") {
  try_tables(1, 1, 8);
  try_tables(7, 3, 8);
  try_tables(2, 5, 264);
}

CHECK_CASE("the real sizes") {
  try_tables(11, 4, 768);
  try_tables(3, 6, 1600);
  try_tables(50'257, 1024, 8);
}
