#include "cudasim/inspect.h"

#include <algorithm>

#include "api/handles.hpp"
#include "hooks/announce.hpp"
#include "hooks/test_observers.hpp"

namespace cudasim {

void fail_call(unsigned n, int error) { inject_failure(n, static_cast<cudaError_t>(error)); }
int injected_error() { return injected_failure(); }

size_t live_resources() {
  const RuntimeLock lock;
  return live_handles() + std::count_if(all_buffers().begin(), all_buffers().end(), is_outstanding);
}

size_t finding_count() { return findings().size(); }

void mark(const char* label) {
  const RuntimeLock lock;
  host_marks(label);
}

size_t host_loads() { return host_load_count; }
void observe_copies(void (*observer)(const void*, size_t, bool)) { copy_observer = observer; }
void observe_prints(void (*observer)(const char*, size_t)) { print_observer = observer; }

}  // namespace cudasim
