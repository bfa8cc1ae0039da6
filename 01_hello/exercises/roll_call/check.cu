#include <string>

#include "harness.cuh"

void roll_call(unsigned rows, unsigned seats);

static void try_theatre(unsigned rows, unsigned seats) {
  harness::Trial trial("rows = %u, seats = %u", rows, seats);
  std::vector<std::string> lines;
  lines.reserve(rows * seats);
  for (unsigned ticket = 0; ticket < rows * seats; ++ticket) {
    lines.push_back("ticket " + std::to_string(ticket) + ": row " + std::to_string(ticket / seats) +
                    ", seat " + std::to_string(ticket % seats));
  }

  trial.run_expecting_lines([&] { roll_call(rows, seats); }, "ticket ", lines);
}

CHECK_CASE("one row") {
  try_theatre(1, 3);
  try_theatre(1, 1);
  try_theatre(1, 100);
  try_theatre(1, harness::Trial::random(33U, 100U));
}

CHECK_CASE("several rows") {
  try_theatre(2, 3);
  try_theatre(harness::Trial::random(3U, 9U), harness::Trial::random(33U, 100U));
  try_theatre(100, 1);
  try_theatre(100, 11);  // more seats in all than one block has threads
}
