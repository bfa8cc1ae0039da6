#include "runtime/counters/step_queue.hpp"

#include <algorithm>
#include <random>
#include <vector>

#include "support/catch.hpp"

using cudasim::counters::InstructionId;
using cudasim::counters::Step;
using cudasim::counters::StepQueue;

namespace {

// Loops of a few instructions, which are now and then disturbed.
std::vector<Step> random_steps(std::mt19937_64& random) {
  std::vector<Step> steps(random() % 3000);
  const std::uint64_t period = 1 + random() % 5;
  const std::uint64_t calm = 1 + random() % 200;
  for (std::uint64_t i = 0; i < steps.size(); ++i) {
    steps[i] = {static_cast<InstructionId>(1 + i % period), i * (i % period)};
    if (random() % calm == 0) steps[i].address = random();
    if (random() % calm == 0) steps[i].instruction = static_cast<InstructionId>(1 + random() % 9);
  }
  return steps;
}

bool same_step(const Step& a, const Step& b) {
  return a.instruction == b.instruction && a.address == b.address;
}

}  // namespace

TEST_CASE("A queue gives back the steps that it was given, each time it is filled") {
  std::mt19937_64 random(1);
  StepQueue queue;
  for (int round = 0; round < 200; ++round) {
    const std::vector<Step> given = random_steps(random);
    for (const Step& step : given) queue.push(step);
    std::vector<Step> taken;
    for (Step step; queue.pop(step);) taken.push_back(step);
    CAPTURE(round);
    REQUIRE(std::equal(given.begin(), given.end(), taken.begin(), taken.end(), same_step));
  }
}

TEST_CASE("A grid-stride loop takes no more room as it goes on") {
  StepQueue queue;
  for (std::uint64_t i = 0; i < 100'000; ++i) {
    queue.push({1, 4096 * i});
    queue.push({2, 1'000'000'000 - 512 * i});
    queue.push({3, 0});
  }
  CHECK(queue.packed_bytes() < 256);
}
