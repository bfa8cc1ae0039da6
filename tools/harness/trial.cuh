// One try of an answer on one set of inputs.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "array.cuh"

namespace harness {

using Number = long double;  // holds every value of every arithmetic type

struct Numbers : Elements {
  template <typename T>
  Numbers(const std::vector<T>& values)
      : Elements(values), at([](const void* array, std::size_t i) -> Number {
          // A half or a bfloat16 converts to many types, so it must be told which.
          using Plain = std::conditional_t<std::is_class_v<T>, float, T>;
          return static_cast<Plain>(static_cast<const T*>(array)[i]);
        }) {}

  Number operator[](std::size_t i) const { return at(data, i); }

  Number (*at)(const void* array, std::size_t i);
};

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
    const Storage& storage = add_input(name, values, layout);
    return {storage, std::move(values)};
  }

  // An array that starts out as rubbish.
  template <typename T>
  Array<T> output(const char* name, std::size_t n, Layout layout = {}) {
    return {add_output(name, n, sizeof(T), layout), std::vector<T>(n)};
  }

  // Calls the answer. Only what happens in here is counted, and nothing waits for the GPU after it.
  template <typename Call>
  void run(Call call) {
    do {
      begin_run();
      call();
    } while (!end_run());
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

  // Like run, with the n-th runtime call or launch made to fail. Judges nothing, and returns the
  // error that it brought about: cudaSuccess if there were fewer calls, and always on a GPU.
  // An allocation runs out of memory, and any other call gets `error`.
  template <typename Call>
  cudaError_t run_failing_call(unsigned n, Call call, cudaError_t error = cudaErrorUnknown) {
    arm_failure(n, error);
    run(call);
    return disarm_failure();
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
  template <typename T>
  void expect_near(const Array<T>& array, const Numbers& expected,
                   double tolerance = default_tolerance) {
    compare(array.storage().name().c_str(), array.read(), expected, tolerance, &array.storage());
  }

  void expect_near(const char* name, const Numbers& values, const Numbers& expected,
                   double tolerance = default_tolerance) {
    compare(name, values, expected, tolerance, nullptr);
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
  template <typename T>
  static void recognise(const char* reason, const Array<T>& array, const Numbers& mistaken) {
    recognise(reason, array.read(), mistaken);
  }

  static void recognise(const char* reason, const Numbers& values, const Numbers& mistaken);

  // For a task that needs no kernel, or whose answer must loop over the data on the host.
  void allow_host_work();
  // For a task in which one thread rightly goes through half of the longest array.
  static void allow_serial_work();

 private:
  struct State;

  static Number draw(Number low, Number high, bool whole);
  const Storage& add_input(const char* name, const Elements& values, Layout layout);
  const Storage& add_output(const char* name, std::size_t n, std::size_t width, Layout layout);
  void compare(const char* name, const Numbers& values, const Numbers& expected, double tolerance,
               const Storage* storage);
  void begin_run();
  bool end_run();  // false if the run is being timed, and is to be repeated
  bool arm_failure(unsigned n, cudaError_t error = cudaErrorUnknown);
  static cudaError_t disarm_failure();
  bool judge_failure(unsigned n, cudaError_t status);
  void begin_capture();
  void end_capture(const char* prefix, const std::vector<std::string>& lines);

  State* state_;  // a plain pointer, since <memory> would slow every check's compilation
};

}  // namespace harness
