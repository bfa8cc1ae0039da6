// What every runtime call has in common: the lock, the error rules, and a finding when it fails.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/findings.hpp"
#include "base/runtime_lock.hpp"
#include "cuda_runtime_api.h"
#include "streams/timeline.hpp"

namespace cudasim {

// Thrown by the body of a call, and caught before it returns to the program.
struct Refusal {
  cudaError_t code;
  std::string reason;  // empty where the cause has been reported already
  std::string cure{};
  std::vector<std::string> details{};
  FindingKind kind = FindingKind::failed_call;
};

// Tests can make work or an allocation fail on purpose. A call about the device itself works even
// after a kernel has failed.
enum class Purpose : std::uint8_t { work, allocation, cleanup, device };

void begin_call(Purpose purpose);

// Ends the program, with the line of the call that needs a real GPU.
[[noreturn]] void refuse_feature(const std::string& feature);
cudaError_t refuse(std::string_view name, const Refusal& refusal);
void report_refusal(std::string_view name, const Refusal& refusal, const char* error_name);

// While one lives, the runtime's calls work for a call of the driver API, and throw their refusals
// on to it.
class DriverCallScope {
 public:
  DriverCallScope() = default;
  DriverCallScope(const DriverCallScope&) = delete;
  DriverCallScope& operator=(const DriverCallScope&) = delete;
  ~DriverCallScope() { is_open = was_open_; }

  static inline thread_local bool is_open = false;

 private:
  bool was_open_ = std::exchange(is_open, true);
};

// What the program's own calls of the runtime have set up, on which the driver API can build.
namespace runtime_use {
inline bool has_begun = false;   // any call initialises the driver
inline bool has_worked = false;  // and most need a context
inline thread_local bool by_this_thread = false;
}  // namespace runtime_use

template <typename Body>
cudaError_t api_call(std::string_view name, const Body& body, Purpose purpose = Purpose::work) {
  const RuntimeLock lock;
  try {
    begin_call(purpose);
    body();
    return cudaSuccess;
  } catch (const Refusal& refusal) {
    return refuse(name, refusal);
  }
}

// Where a call puts its answer.
template <typename T>
T& result(T* pointer) {
  if (pointer == nullptr) {
    throw Refusal{cudaErrorInvalidValue, "the pointer for its result is null",
                  "Pass the address of a variable, as in cudaMalloc(&pointer, bytes)."};
  }
  return *pointer;
}

// These end a wait of the host's: they print what kernels printed, and throw a kernel's error.
// From then on every call returns that error.
void finish_waiting();
void wait_for_device(const char* call);

// A reset succeeds even after a kernel has failed, but the device then stays unavailable.
void wait_for_reset(const char* call);

void inject_failure(unsigned calls_from_now, cudaError_t error);
cudaError_t injected_failure();

}  // namespace cudasim
