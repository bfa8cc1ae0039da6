#include <array>
#include <string>

#include "harness.cuh"
#include LAB_ANSWER

namespace check {

using harness::Trial;

constexpr std::array outcomes{cudaSuccess, cudaErrorMemoryAllocation, cudaErrorInvalidValue};

// What the functions below return if the macro lets them carry on.
constexpr cudaError_t carried_on = cudaErrorNotReady;

struct CountedCall {
  cudaError_t outcome;
  int count = 0;

  cudaError_t operator()() {
    ++count;
    return outcome;
  }
};

cudaError_t use_on_call(CountedCall& call) {
  RETURN_IF_ERROR(call());
  return carried_on;
}

cudaError_t use_before_else(bool condition, cudaError_t outcome, bool& took_else) {
  if (condition)
    RETURN_IF_ERROR(outcome);
  else
    took_else = true;
  return carried_on;
}

cudaError_t use_on_variables(cudaError_t error, cudaError_t err, cudaError_t status,
                             cudaError_t result) {
  RETURN_IF_ERROR(error);
  RETURN_IF_ERROR(err);
  RETURN_IF_ERROR(status);
  RETURN_IF_ERROR(result);
  return carried_on;
}

void expect_effect(cudaError_t returned, cudaError_t outcome, const char* reason) {
  const std::string effect =
      returned == carried_on ? "carried on" : std::string("returned ") + cudaGetErrorName(returned);
  Trial::expect(returned == (outcome == cudaSuccess ? carried_on : outcome), reason,
                std::string("Given ") + cudaGetErrorName(outcome) + ", the macro " + effect + ".");
}

void try_call(cudaError_t outcome) {
  const Trial trial("a call that gives %s", cudaGetErrorName(outcome));
  CountedCall call{outcome};
  expect_effect(use_on_call(call), outcome, "wrong_status");
  Trial::expect(call.count == 1, "call_count",
                "The call was made " + std::to_string(call.count) + " times.");
}

void try_else(bool condition, cudaError_t outcome) {
  const Trial trial("if (%s) RETURN_IF_ERROR(%s); else ...", condition ? "true" : "false",
                    cudaGetErrorName(outcome));
  bool took_else = false;
  const cudaError_t returned = use_before_else(condition, outcome, took_else);
  Trial::expect(took_else != condition, "stolen_else",
                took_else ? "The else branch ran." : "The else branch did not run.");
  expect_effect(returned, condition ? outcome : cudaSuccess, "wrong_status");
}

void try_variables(cudaError_t outcome) {
  constexpr std::array names{"error", "err", "status", "result"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Trial trial("RETURN_IF_ERROR on variables, with %s = %s", names[i],
                      cudaGetErrorName(outcome));
    std::array<cudaError_t, names.size()> values{};
    values[i] = outcome;
    expect_effect(use_on_variables(values[0], values[1], values[2], values[3]), outcome,
                  "hidden_variable");
  }
}

}  // namespace check

CHECK_CASE("makes the call once") {
  for (const cudaError_t outcome : check::outcomes) check::try_call(outcome);
}

CHECK_CASE("fits into the caller's code") {
  for (const cudaError_t outcome : check::outcomes) {
    check::try_else(true, outcome);
    check::try_else(false, outcome);
    check::try_variables(outcome);
  }
}
