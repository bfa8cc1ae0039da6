// One try of an answer on one set of inputs.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "array.cuh"

namespace harness {

using Number = long double;  // holds every value of every arithmetic type

// Room for a few float roundings, both relative and absolute.
constexpr double default_tolerance = 1e-5;

// Make the arrays, run the answer, say what to expect. The first failure ends the case.
// Without being asked, a trial also fails on any finding of the simulator, on a leak, and, from
// 1000 elements up, on work that the CPU or a single thread did.
class Trial {
 public:
  // The label describes the inputs, as in Trial trial("n = %zu", n).
  __attribute__((format(printf, 2, 3))) explicit Trial(const char* label_format, ...);
  ~Trial();
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  // From low to high, both included. The seed, the case and the order of the calls decide them.
  template <typename T>
  static T random(T low, T high) {
    return static_cast<T>(draw(low, high, std::is_integral_v<T>));
  }

  template <typename T>
  static std::vector<T> random_values(std::size_t n, T low, T high) {
    std::vector<T> values(n);
    for (T& value : values) value = random(low, high);
    return values;
  }

  // An array that the answer reads, and may update in place.
  template <typename T>
  Array<T> input(const char* name, std::vector<T> values, Layout layout = {}) {
    const Storage& storage = add_input(name, bytes_of(values), sizeof(T), layout);
    return {storage, std::move(values)};
  }

  // An array that starts out as rubbish.
  template <typename T>
  Array<T> output(const char* name, std::size_t n, Layout layout = {}) {
    const Storage& storage = add_array(name, std::string(n * sizeof(T), poison), sizeof(T), layout);
    return {storage, std::vector<T>(n)};
  }

  // Calls the answer. Only what happens in here is counted, and nothing waits for the GPU after it.
  template <typename Call>
  void run(Call call) {
    begin_run();
    call();
    end_run();
  }

  // For a call that returns a cudaError_t. Makes its first runtime call fail, then its second, and
  // so on; each time it must return that error and leak nothing. Then runs it undisturbed.
  template <typename Call>
  void run_failing_each_call(Call call) {
    unsigned n = 1;
    while (arm_failure(n) && judge_failure(n, call())) ++n;
    cudaError_t status = cudaSuccess;
    run([&] { status = call(); });
    expect_status(status, cudaSuccess);
  }

  // Kernels must print each of `lines` once, in any order, before the call returns. Other lines
  // are debugging, and are ignored unless they start with `prefix`.
  template <typename Call>
  void run_expecting_lines(Call call, const char* prefix, const std::vector<std::string>& lines) {
    begin_capture();
    run(call);
    end_capture(prefix, lines);
  }

  // Each element is within tolerance * (1 + |expected|). NaN never is.
  template <typename T, typename U>
  void expect_near(const Array<T>& array, const std::vector<U>& expected,
                   double tolerance = default_tolerance) {
    const Storage& storage = array.storage();
    const std::vector<T> values = array.read();
    compare(
        {storage.name(), numbers(values), bytes_of(values), storage.initial(), storage.columns()},
        numbers(expected), tolerance);
  }

  template <typename T, typename U>
  void expect_near(const char* name, const std::vector<T>& values, const std::vector<U>& expected,
                   double tolerance = default_tolerance) {
    compare({name, numbers(values), bytes_of(values), "", 0}, numbers(expected), tolerance);
  }

  static void expect_near(const char* name, Number value, Number expected,
                          double tolerance = default_tolerance);

  // Takes what expect_near takes, without the tolerance.
  template <typename... Arguments>
  void expect_equal(const Arguments&... arguments) {
    expect_near(arguments..., 0.0);
  }

  static void expect_status(cudaError_t status, cudaError_t expected);

  // Anything else. `reason` is a word of your choice, for wrong.toml and misconceptions.
  static void expect(bool holds, const char* reason, const std::string& complaint);

  // Bounds on what the simulator counted during `run`. docs/exercises.md lists the counts.
  static void expect_at_most(const char* count, double limit);
  static void expect_at_least(const char* count, double limit);

  // Call it before expect_near: if the array holds what a known mistake gives, and that is wrong,
  // the failure gets `reason` too.
  template <typename T, typename U>
  static void recognise(const char* reason, const Array<T>& array, const std::vector<U>& mistaken) {
    recognise(reason, numbers(array.read()), numbers(mistaken));
  }

  // For a task that needs no kernel, or whose answer must loop over the data on the host.
  void allow_host_work();
  // For a task in which one thread rightly goes through half of the longest array.
  static void allow_serial_work();

 private:
  struct State;

  struct Result {
    std::string name;
    std::vector<Number> values;
    std::string bytes;
    std::string initial;  // the bytes before the answer ran, if there were any
    std::size_t columns;
  };

  template <typename T>
  static std::vector<Number> numbers(const std::vector<T>& values) {
    return {values.begin(), values.end()};
  }

  static Number draw(Number low, Number high, bool whole);
  static void recognise(const char* reason, const std::vector<Number>& values,
                        const std::vector<Number>& mistaken);
  const Storage& add_input(const char* name, const std::string& bytes, std::size_t element_bytes,
                           Layout layout);
  const Storage& add_array(const char* name, const std::string& bytes, std::size_t element_bytes,
                           Layout layout);
  void compare(const Result& result, const std::vector<Number>& expected, double tolerance);
  void begin_run();
  void end_run();
  bool arm_failure(unsigned n);
  bool judge_failure(unsigned n, cudaError_t status);
  void begin_capture();
  void end_capture(const char* prefix, const std::vector<std::string>& lines);

  State* state_;  // a plain pointer, since <memory> would slow every check's compilation
};

}  // namespace harness
