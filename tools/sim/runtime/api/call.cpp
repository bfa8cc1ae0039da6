#include "api/call.hpp"

#include <fmt/format.h>

#include <utility>

#include "cudasim/module_abi.h"
#include "execution/running.hpp"
#include "execution/work_limit.hpp"
#include "graphs/capture.hpp"
#include "report/ending.hpp"
#include "streams/kernel_output.hpp"

namespace cudasim {
namespace {

thread_local cudaError_t last_error = cudaSuccess;
cudaError_t sticky_error = cudaSuccess;

unsigned calls_until_failure = 0;
cudaError_t error_to_inject = cudaErrorUnknown;
cudaError_t injected = cudaSuccess;

}  // namespace

void refuse_feature(const std::string& feature) {
  report_always(FindingKind::unsupported, calling_site(),
                {feature + std::string(refusal_ending), {}, {}});
  end_as_crashed();
}

void begin_call(Purpose purpose) {
  if (mode == Mode::kernel) {
    refuse_feature("a launch or runtime call in a kernel (dynamic parallelism)");
  }
  work::spend(work::call_steps);
  if (!DriverCallScope::is_open) {
    runtime_use::has_begun = true;
    if (purpose != Purpose::device) runtime_use::has_worked = runtime_use::by_this_thread = true;
  }
  if (purpose == Purpose::device) return;
  if (sticky_error != cudaSuccess) throw Refusal{sticky_error, {}};
  if (purpose != Purpose::cleanup && calls_until_failure != 0 && --calls_until_failure == 0) {
    injected = purpose == Purpose::allocation ? cudaErrorMemoryAllocation : error_to_inject;
    throw Refusal{injected, {}};
  }
}

void report_refusal(std::string_view name, const Refusal& refusal, const char* error_name) {
  if (refusal.reason.empty()) return;
  report(refusal.kind, calling_site(), [&] {
    Explanation explanation{fmt::format("{} fails: {}", name, refusal.reason), refusal.details,
                            refusal.cure};
    explanation.details.push_back(fmt::format("the error is {}", error_name));
    return explanation;
  });
}

cudaError_t refuse(std::string_view name, const Refusal& refusal) {
  if (DriverCallScope::is_open) throw Refusal(refusal);
  report_refusal(name, refusal, cudaGetErrorName(refusal.code));
  if (refusal.code != cudaErrorNotReady) last_error = refusal.code;
  return refusal.code;
}

void finish_waiting() {
  release_kernel_output();
  sticky_error = running.error;
  if (sticky_error != cudaSuccess) throw Refusal{sticky_error, {}};
}

void wait_for_device(const char* call) {
  forbid_waiting_in_any_capture();
  host_waits_for_all(call);
  finish_waiting();
}

void wait_for_reset(const char* call) {
  host_waits_for_all(call);
  release_kernel_output();
  if (running.error != cudaSuccess) sticky_error = cudaErrorDevicesUnavailable;
}

void inject_failure(unsigned calls_from_now, cudaError_t error) {
  error_to_inject = error;
  calls_until_failure = calls_from_now;
  if (calls_from_now != 0) injected = cudaSuccess;
}

cudaError_t injected_failure() { return injected; }

}  // namespace cudasim

cudaError_t cudaPeekAtLastError() { return cudasim::last_error; }
cudaError_t cudaGetLastError() { return std::exchange(cudasim::last_error, cudaSuccess); }

const char* cudaGetErrorName(cudaError_t error) {
#define CUDASIM_NAME(name, value, text) \
  if (error == (name)) return #name;
  CUDASIM_ERROR_CODES(CUDASIM_NAME)
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define CUDASIM_TEXT(name, value, text) \
  if (error == (name)) return text;
  CUDASIM_ERROR_CODES(CUDASIM_TEXT)
  return "unrecognized error code";
}
