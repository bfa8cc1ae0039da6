#include "driver/contexts.hpp"

#include <utility>
#include <vector>

#include "api/handle_table.hpp"
#include "api/properties.hpp"
#include "memory/address_space.hpp"
#include "streams/kernel_output.hpp"

namespace cudasim {
namespace {

struct Context {
  std::vector<std::function<void()>> releases;
};

struct Contexts {
  HandleTable<CUcontext, Context> table{"context", "cuCtxCreate",
                                        error_of(CUDA_ERROR_INVALID_CONTEXT)};
  CUcontext primary = table.add({});
  unsigned primary_users = 0;  // apart from the runtime, which never lets go
  bool is_initialised = false;
};

// The calling thread's. The runtime makes the primary context current if it finds none.
std::vector<CUcontext>& context_stack() {
  // Never destroyed, because static destructors may still make calls.
  thread_local std::vector<CUcontext>& stack = *new std::vector<CUcontext>;
  if (std::exchange(runtime_use::by_this_thread, false) && stack.empty())
    stack.push_back(immortal<Contexts>().primary);
  return stack;
}

Context& current_context() {
  require_initialised();
  if (context_stack().empty()) {
    throw Refusal{error_of(CUDA_ERROR_INVALID_CONTEXT), "this thread has no current context",
                  "Call cuCtxCreate first. Each further thread needs cuCtxSetCurrent."};
  }
  if (Context* context = immortal<Contexts>().table.find(context_stack().back())) return *context;
  throw Refusal{error_of(CUDA_ERROR_CONTEXT_IS_DESTROYED),
                "this thread's context has been destroyed",
                "Destroy a context after every thread's last use of it."};
}

// It works even after a kernel has failed.
void release_all_in(Context& context, const char* call) {
  host_waits_for_all(call);
  release_kernel_output();
  for (const auto& release : std::exchange(context.releases, {})) release();
}

template <typename Body>
CUresult stack_call(const char* name, const Body& body) {
  return driver_call(name, [&] {
    require_initialised();
    body(immortal<Contexts>(), context_stack());
  });
}

}  // namespace

void require_initialised() {
  if (immortal<Contexts>().is_initialised || runtime_use::has_begun) return;
  throw Refusal{error_of(CUDA_ERROR_NOT_INITIALIZED), "the driver has not been initialised",
                "Call cuInit(0) before any other call of the driver API."};
}

void require_context() { current_context(); }

void tie_to_context(std::function<void()> release) {
  current_context().releases.push_back(std::move(release));
}

void tie_to_context(const void* pointer) {
  Buffer* buffer = find_buffer(address_of(pointer));
  if (buffer == nullptr) return;
  buffer->is_from_driver = true;
  tie_to_context([buffer] {
    if (is_outstanding(*buffer)) release_buffer(*buffer);
  });
}

}  // namespace cudasim

using namespace cudasim;

CUresult cuInit(unsigned flags) {
  return driver_call(__func__, [&] {
    if (flags != 0) throw Refusal{cudaErrorInvalidValue, "the flags are not 0", "Call cuInit(0)."};
    immortal<Contexts>().is_initialised = true;
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return stack_call(__func__, [&](Contexts& all, auto& /*stack*/) {
    require_device(device);
    result(context) = all.primary;
    ++all.primary_users;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  const char* call = __func__;
  return stack_call(call, [&](Contexts& all, auto& /*stack*/) {
    require_device(device);
    if (all.primary_users == 0 && !runtime_use::has_worked) {
      throw Refusal{error_of(CUDA_ERROR_INVALID_CONTEXT), "the primary context is not retained",
                    "Release it once for each cuDevicePrimaryCtxRetain."};
    }
    if (all.primary_users != 0) --all.primary_users;
    if (all.primary_users == 0 && !runtime_use::has_worked)
      release_all_in(all.table.at(all.primary), call);
  });
}

CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* /*parameters*/, unsigned /*flags*/,
                     CUdevice device) {
  return stack_call(__func__, [&](Contexts& all, auto& stack) {
    require_device(device);
    result(context) = all.table.add({});
    stack.push_back(*context);
  });
}

CUresult cuCtxDestroy(CUcontext context) {
  const char* call = __func__;
  return stack_call(call, [&](Contexts& all, auto& stack) {
    if (context == all.primary) {
      throw Refusal{error_of(CUDA_ERROR_INVALID_CONTEXT), "this is the primary context",
                    "Release it with cuDevicePrimaryCtxRelease."};
    }
    Context destroyed = all.table.take(context);
    release_all_in(destroyed, call);
    if (!stack.empty() && stack.back() == context) stack.pop_back();
  });
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return stack_call(__func__, [&](Contexts& all, auto& stack) {
    all.table.at(context);
    stack.push_back(context);
  });
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return stack_call(__func__, [&](Contexts& /*all*/, auto& stack) {
    if (stack.empty()) require_context();
    if (context != nullptr) *context = stack.back();
    stack.pop_back();
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return stack_call(__func__, [&](Contexts& all, auto& stack) {
    if (context != nullptr) all.table.at(context);
    if (!stack.empty()) stack.pop_back();
    if (context != nullptr) stack.push_back(context);
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return stack_call(__func__, [&](Contexts& /*all*/, auto& stack) {
    result(context) = stack.empty() ? nullptr : stack.back();
  });
}

CUresult cuCtxGetDevice(CUdevice* device) {
  return context_call(
      __func__, [&] { result(device) = 0; }, Purpose::device);
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return context_call(__func__, [&] { cudaDeviceGetLimit(value, static_cast<cudaLimit>(limit)); });
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return context_call(__func__, [&] { cudaDeviceSetLimit(static_cast<cudaLimit>(limit), value); });
}

CUresult cuCtxSynchronize() {
  const char* call = __func__;
  return context_call(call, [&] { wait_for_device(call); });
}
