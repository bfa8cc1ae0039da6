// A trial's course: its arrays, the answer's runs, and the rules that hold without being asked for.
#include <array>
#include <cmath>
#include <cstdarg>
#include <cstdio>

#include "trial_state.hpp"

namespace harness {
namespace {

// On less data, an answer's fixed costs on the host could pass for a loop over the elements.
constexpr std::size_t fewest_judged_elements = 1000;

// The checker takes the findings themselves from the simulator's report.
void stop_on_findings() {
  if (witness::finding_count() > 0) fail("", "");
}

void reject_leaks(std::size_t resources_before, const std::string& when) {
  if (witness::live_resources() > resources_before) {
    fail("leak", when + ", memory, a stream or an event had not been released.");
  }
}

}  // namespace

Trial::Trial(const char* label_format, ...) : state_(new State) {
  std::array<char, 256> label{};
  std::va_list arguments;
  va_start(arguments, label_format);
  std::vsnprintf(label.data(), label.size(), label_format, arguments);
  va_end(arguments);
  record({"trial", label.data()});
  witness::restart_clock();
}

Trial::~Trial() {
  require(cudaDeviceSynchronize());
  std::fflush(stdout);
  stop_on_findings();
  if (!state_->host_may_work && state_->longest_array >= fewest_judged_elements) {
    reject_host_work(state_->exchange, state_->seen, fewest_judged_elements);
    record({"needs_kernels"});
  }
  state_->arrays.clear();
  reject_leaks(state_->resources_at_start, "When your code had finished");
  stop_on_findings();
  delete state_;
}

Number Trial::draw(Number low, Number high, bool whole) {
  // The standard's distributions differ between libraries, and a seed must mean the same in all.
  const Number fraction = std::ldexp(static_cast<Number>(random_bits()), -64);
  return whole ? low + std::floor(fraction * (high - low + 1)) : low + fraction * (high - low);
}

const Storage& Trial::add_input(const char* name, const Elements& values, Layout layout) {
  Exchange& exchange = state_->exchange;
  const std::string& bytes = exchange.inputs.emplace_back(values.bytes());
  exchange.longest_input = std::max(exchange.longest_input, values.count);
  state_->note_array(values.count, bytes.size());
  return state_->arrays.emplace_back(name, bytes, values.width, layout);
}

const Storage& Trial::add_output(const char* name, std::size_t n, std::size_t width,
                                 Layout layout) {
  state_->note_array(n, n * width);
  return state_->arrays.emplace_back(name, std::string(n * width, poison), width, layout);
}

void Trial::begin_run() {
  record({"run"});
  witness::restart_clock();
  witness::start(state_->seen);
}

void Trial::end_run() {
  witness::stop();
  witness::restart_clock();
}

bool Trial::arm_failure(unsigned n, cudaError_t error) {
  if (!witness::is_present()) return false;
  state_->resources_before_attempt = witness::live_resources();
  witness::restart_clock();
  witness::fail_call(n, error);
  return true;
}

cudaError_t Trial::disarm_failure() {
  const auto injected = static_cast<cudaError_t>(witness::injected_error());
  witness::fail_call(0, cudaSuccess);
  cudaGetLastError();  // or the next run would find this one's error
  return injected;
}

bool Trial::judge_failure(unsigned n, cudaError_t status) {
  const cudaError_t injected = disarm_failure();
  if (injected != cudaSuccess) {
    const std::string when = "When your runtime call or launch number " + std::to_string(n) +
                             " failed with " + cudaGetErrorName(injected);
    expect(status == injected, status == cudaSuccess ? "error_ignored" : "wrong_status",
           when + ", your function returned " + cudaGetErrorName(status) + ".");
    reject_leaks(state_->resources_before_attempt, when);
  }
  stop_on_findings();
  require(cudaDeviceSynchronize());
  for (const Storage& array : state_->arrays) array.restore();
  return injected != cudaSuccess;
}

void Trial::expect(bool holds, const char* reason, const std::string& complaint) {
  if (!holds) fail(reason, complaint);
}

void Trial::expect_status(cudaError_t status, cudaError_t expected) {
  expect(status == expected, "wrong_status",
         std::string("Your code returned ") + cudaGetErrorName(status) + ", but it should return " +
             cudaGetErrorName(expected) + ".");
}

void Trial::expect_at_most(const char* count, double limit) {
  record({"at_most", count, std::to_string(limit)});
}

void Trial::expect_at_least(const char* count, double limit) {
  record({"at_least", count, std::to_string(limit)});
}

void Trial::allow_host_work() {
  state_->host_may_work = true;
  record({"host_may_work"});
}

void Trial::allow_serial_work() { record({"may_be_serial"}); }

}  // namespace harness
