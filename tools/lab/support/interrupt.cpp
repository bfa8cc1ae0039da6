#include "support/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <initializer_list>
#include <mutex>

namespace lab {
namespace {

std::atomic<int> deferrals{0};
std::atomic<int> stop_requests{0};
std::atomic<int> recorded_signal{0};

void on_signal(int signal) {
  if (deferrals == 0) die_of({signal});
  recorded_signal = signal;
}

void install_handlers() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

DeferInterrupts::DeferInterrupts() {
  static std::once_flag installed;
  std::call_once(installed, install_handlers);
  ++deferrals;
}

DeferInterrupts::~DeferInterrupts() { --deferrals; }

StopChildren::StopChildren() { ++stop_requests; }

StopChildren::~StopChildren() { --stop_requests; }

int pending_interrupt() { return stop_requests > 0 ? SIGINT : recorded_signal.load(); }

void throw_if_interrupted() {
  if (const int signal = pending_interrupt(); signal != 0) throw Interrupted{signal};
}

void forget_ctrl_c() {
  int expected = SIGINT;
  recorded_signal.compare_exchange_strong(expected, 0);
}

void die_of(Interrupted interrupted) {
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  std::signal(interrupted.signal, SIG_DFL);
  std::raise(interrupted.signal);
  std::_Exit(128 + interrupted.signal);
}

}  // namespace lab
