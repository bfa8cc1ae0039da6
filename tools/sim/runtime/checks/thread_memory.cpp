#include "checks/thread_memory.hpp"

#include <fmt/format.h>

#include "base/findings.hpp"

namespace cudasim {

void report_unset_local(const char* name) {
  if (mode != Mode::kernel) return;
  report(FindingKind::uninitialised_read, site_at(__builtin_return_address(0)), [&] {
    return Explanation{
        fmt::format("uninitialised read: `{}` is updated, but was never given a value", name),
        {describe_position()},
        "A local variable starts as rubbish: give it a value where it is declared."};
  });
}

void report_atomic_on_local(Caller caller) {
  report(FindingKind::wrong_memory, site_at(caller.pc), [] {
    return Explanation{"an atomic on a local variable, which only this thread can see",
                       {describe_position()},
                       "Update it with ordinary arithmetic or, if the threads are to share it, "
                       "keep it in __shared__ or global memory."};
  });
}

}  // namespace cudasim
