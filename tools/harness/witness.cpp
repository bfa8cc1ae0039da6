#include "witness.hpp"

#ifdef __CUDA_LAB_SIM__

#include <cudasim/inspect.h>

#include <csignal>
#include <ctime>

namespace harness::witness {
namespace {

// Processor time, so that a busy machine gives the same verdict as an idle one.
constexpr std::time_t seconds_allowed = 2;

timer_t clock_timer;
Testimony* current = nullptr;
std::size_t loads_at_start = 0;

// Runs before the answer's own constructors. On SIGTERM the simulator reports where it was.
[[gnu::constructor]] void start_clock() {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGTERM;
  timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &clock_timer);
  restart_clock();
}

void see_copy(const void* host_bytes, std::size_t count, bool to_device) {
  (to_device ? current->uploaded : current->downloaded)
      .append(static_cast<const char*>(host_bytes), count);
}

void see_print(const char* text, std::size_t thread) { current->prints.push_back({text, thread}); }

}  // namespace

bool is_present() { return true; }

void start(Testimony& testimony) {
  current = &testimony;
  cudasim::mark("run");
  cudasim::observe_copies(see_copy);
  cudasim::observe_prints(see_print);
  loads_at_start = cudasim::host_loads();
}

void stop() {
  current->host_loads += cudasim::host_loads() - loads_at_start;
  cudasim::observe_copies(nullptr);
  cudasim::observe_prints(nullptr);
  cudasim::mark("ran");
}

void restart_clock() {
  itimerspec allowance{};
  allowance.it_value.tv_sec = seconds_allowed;
  timer_settime(clock_timer, 0, &allowance, nullptr);
}

void fail_call(unsigned n, int error) { cudasim::fail_call(n, error); }
int injected_error() { return cudasim::injected_error(); }
std::size_t live_resources() { return cudasim::live_resources(); }
std::size_t finding_count() { return cudasim::finding_count(); }

}  // namespace harness::witness

#else

namespace harness::witness {

bool is_present() { return false; }
void start(Testimony& /*testimony*/) {}
void stop() {}
void restart_clock() {}
void fail_call(unsigned /*n*/, int /*error*/) {}
int injected_error() { return 0; }
std::size_t live_resources() { return 0; }
std::size_t finding_count() { return 0; }

}  // namespace harness::witness

#endif
