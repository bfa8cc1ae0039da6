// Ctrl-C, SIGTERM and SIGHUP. They end this process at once, unless a child is running: then the
// child is stopped first, and an exception removes temporary folders on its way to main().
#pragma once

namespace lab {

// Not a std::exception, so that code which records failures and carries on lets it through.
struct Interrupted {
  int signal;
};

// While one of these lives, a signal is recorded instead of ending the process.
class DeferInterrupts {
 public:
  DeferInterrupts();
  DeferInterrupts(const DeferInterrupts&) = delete;
  DeferInterrupts& operator=(const DeferInterrupts&) = delete;
  ~DeferInterrupts();
};

// While one of these lives, run_process() acts in every thread as it does after Ctrl-C.
class StopChildren {
 public:
  StopChildren();
  StopChildren(const StopChildren&) = delete;
  StopChildren& operator=(const StopChildren&) = delete;
  ~StopChildren();
};

// The recorded signal, or 0.
int pending_interrupt();
void throw_if_interrupted();

// For when Ctrl-C was meant for the child, as it is in a debugger.
void forget_ctrl_c();

// Ends the process by the signal itself, so that a calling shell knows to stop too.
[[noreturn]] void die_of(Interrupted interrupted);

}  // namespace lab
