// C and C++ library functions that touch or manage memory. The linker's --wrap sends the program's
// calls here; this library is linked without it, so ours reach the real ones.
#include <fmt/format.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "base/findings.hpp"
#include "base/runtime_lock.hpp"
#include "execution/scheduler.hpp"
#include "hooks/announce.hpp"
#include "hooks/test_observers.hpp"
#include "report/ending.hpp"
#include "streams/kernel_output.hpp"

namespace cudasim {
namespace {

void* move_bytes(void* to, const void* from, std::size_t bytes, Caller caller) {
  announce(from, bytes, AccessKind::load, Manner::plain, Alignment::unknown, caller);
  announce(to, bytes, AccessKind::store, Manner::plain, Alignment::unknown, caller);
  return std::memmove(to, from, bytes);
}

void* fill_bytes(void* to, int value, std::size_t bytes, Caller caller) {
  announce(to, bytes, AccessKind::store, Manner::plain, Alignment::unknown, caller);
  return std::memset(to, value, bytes);
}

void* allocate_in_kernel(std::size_t bytes) {
  Buffer* buffer = allocate_buffer(BufferKind::device, bytes);
  if (buffer == nullptr) return nullptr;
  buffer->is_from_kernel = true;
  return pointer_at(buffer->begin);
}

// Returns false for the host's own memory, which the caller then releases as usual.
bool release_simulated(void* pointer, const char* call) {
  if (!arena::range.holds(address_of(pointer))) return false;
  const RuntimeLock lock;
  Buffer* buffer = find_buffer(address_of(pointer));
  if (buffer == nullptr) return false;
  const bool is_whole = !buffer->is_freed && buffer->begin == address_of(pointer) &&
                        buffer->kind != BufferKind::shared;
  if (!is_whole || !buffer->is_from_kernel || mode != Mode::kernel) {
    report_always(
        FindingKind::bad_free, calling_site(),
        {buffer->is_freed ? "double free: this buffer has been freed already"
                          : fmt::format("{} cannot release {} memory", call, name_of(buffer->kind)),
         {describe(*buffer)},
         fmt::format("Release it once, with {}.", releasing_call(*buffer))});
  }
  if (is_whole) release_buffer(*buffer);
  return true;
}

int print_in_kernel(const char* format, std::va_list arguments) {
  char* text = nullptr;
  const int length = vasprintf(&text, format, arguments);
  if (length < 0) return length;
  hold_kernel_output(running.operation, text);
  notify(print_observer, text, running.block * running.thread_count + running.thread->linear);
  std::free(text);
  return length;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" {

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  return move_bytes(to, from, bytes, CUDASIM_CALLER);
}
void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  return move_bytes(to, from, bytes, CUDASIM_CALLER);
}
void* __wrap_memset(void* to, int value, std::size_t bytes) {
  return fill_bytes(to, value, bytes, CUDASIM_CALLER);
}

// Newer Clangs call these in their place.
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes) {
  return move_bytes(to, from, bytes, CUDASIM_CALLER);
}
void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  return move_bytes(to, from, bytes, CUDASIM_CALLER);
}
void* __tsan_memset(void* to, int value, std::size_t bytes) {
  return fill_bytes(to, value, bytes, CUDASIM_CALLER);
}

int __wrap_printf(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int length =
      mode == Mode::kernel ? print_in_kernel(format, arguments) : std::vprintf(format, arguments);
  va_end(arguments);
  return length;
}

[[noreturn]] void __wrap___assert_fail(const char* condition, const char* /*file*/,
                                       unsigned /*line*/, const char* /*function*/) {
  const bool in_kernel = mode == Mode::kernel;
  report_always(FindingKind::assertion, calling_site(),
                {fmt::format("assertion `{}` failed", condition),
                 {in_kernel ? describe_position() : "in host code"},
                 "Find out why the condition is false here."});
  if (in_kernel) stop_kernel(cudaErrorAssert);
  end_as_crashed();
}

void* __wrap_malloc(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : std::malloc(bytes);
}
void __wrap_free(void* pointer) {
  if (!release_simulated(pointer, "free")) std::free(pointer);
}

// new and delete, under their mangled names.
void* __wrap__Znwm(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : ::operator new(bytes);
}
void* __wrap__Znam(std::size_t bytes) {
  return mode == Mode::kernel ? allocate_in_kernel(bytes) : ::operator new[](bytes);
}
void __wrap__ZdlPv(void* pointer) {
  if (!release_simulated(pointer, "delete")) ::operator delete(pointer);
}
void __wrap__ZdaPv(void* pointer) {
  if (!release_simulated(pointer, "delete[]")) ::operator delete[](pointer);
}
void __wrap__ZdlPvm(void* pointer, std::size_t /*bytes*/) { __wrap__ZdlPv(pointer); }
void __wrap__ZdaPvm(void* pointer, std::size_t /*bytes*/) { __wrap__ZdaPv(pointer); }

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace cudasim
