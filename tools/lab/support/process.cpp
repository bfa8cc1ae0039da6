#include "support/process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <optional>

#include "support/child.hpp"
#include "support/interrupt.hpp"

namespace lab {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds check_interval{50};
// Time for a simulated program to write its report after SIGTERM.
constexpr std::chrono::milliseconds grace_period{500};

// Collects a child's output and holds it to its limits until it ends.
class Supervisor {
 public:
  explicit Supervisor(const Command& command) : command_(command), child_(command) {}

  ProcessResult run() {
    while (!wait_for_events()) {
      if (Clock::now() >= next_check_) check_limits();
    }
    const int status = child_.reap();
    drain();
    record(status);
    return std::move(result_);
  }

 private:
  // Returns whether the child has ended.
  bool wait_for_events() {
    std::array<pollfd, 3> watched{{{child_.out().get(), POLLIN, 0},
                                   {child_.err().get(), POLLIN, 0},
                                   {child_.ended().get(), POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), check_interval.count()) <= 0) return false;
    if (watched[0].revents != 0) read_some(child_.out(), result_.out);
    if (watched[1].revents != 0) read_some(child_.err(), result_.err);
    return watched[2].revents != 0;
  }

  // Takes what is left in the pipes. A process that left the group could hold them open for ever.
  void drain() {
    const auto deadline = Clock::now() + grace_period;
    while ((child_.out().is_open() || child_.err().is_open()) && Clock::now() < deadline) {
      wait_for_events();
    }
  }

  void read_some(Descriptor& pipe, std::string& text) {
    const ssize_t count = read(pipe.get(), chunk_.data(), chunk_.size());
    if (count <= 0) return pipe.close();

    std::string_view fresh(chunk_.data(), static_cast<std::size_t>(count));
    if (const std::size_t limit = command_.limits.output_bytes; limit > 0) {
      const std::size_t room = limit - result_.out.size() - result_.err.size();
      if (fresh.size() > room && result_.ending == Ending::exited) {
        result_.ending = Ending::too_much_output;
      }
      fresh = fresh.substr(0, room);
    }
    text += fresh;
    if (command_.on_output) command_.on_output(fresh);
  }

  void check_limits() {
    const auto now = Clock::now();
    next_check_ = now + check_interval;
    if (kill_time_) {
      if (now >= *kill_time_) child_.send(SIGKILL);
      return;
    }

    const Limits& limits = command_.limits;
    if (limits.time.count() > 0 && now - start_ > limits.time) {
      result_.ending = Ending::timed_out;
    } else if (limits.memory_bytes > 0 && child_.resident_bytes() > limits.memory_bytes) {
      result_.ending = Ending::too_much_memory;
    }
    if (command_.streams == Streams::debugger) forget_ctrl_c();
    if (result_.ending != Ending::exited || pending_interrupt() != 0) {
      child_.send(SIGTERM);
      kill_time_ = now + grace_period;
    }
  }

  void record(int status) {
    if (WIFEXITED(status)) {
      result_.exit_code = WEXITSTATUS(status);
      return;
    }
    result_.signal = WTERMSIG(status);
    if (result_.ending == Ending::exited) {
      result_.ending = result_.signal == SIGXFSZ ? Ending::file_too_large : Ending::signalled;
    }
  }

  const Command& command_;
  Child child_;
  ProcessResult result_;
  std::vector<char> chunk_ = std::vector<char>(65536);
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_check_ = start_ + check_interval;
  std::optional<Clock::time_point> kill_time_;
};

}  // namespace

ProcessResult run_process(const Command& command) {
  const DeferInterrupts deferred;
  throw_if_interrupted();
  ProcessResult result = Supervisor(command).run();
  if (command.streams == Streams::debugger) forget_ctrl_c();
  throw_if_interrupted();
  return result;
}

Status status_of(const ProcessResult& result) {
  if (result.ok()) return Status::ok;
  return result.exit_code == static_cast<int>(Status::unusable) ? Status::unusable : Status::wrong;
}

std::string describe_ending(const ProcessResult& result) {
  switch (result.ending) {
    case Ending::signalled:
      return fmt::format("was ended by signal {} ({})", result.signal, strsignal(result.signal));
    case Ending::timed_out:
      return "ran past its time limit";
    case Ending::too_much_output:
      return "printed more than is allowed";
    case Ending::too_much_memory:
      return "used more memory than is allowed";
    case Ending::file_too_large:
      return "wrote a larger file than is allowed";
    case Ending::exited:
      break;
  }
  return fmt::format("exited with status {}", result.exit_code);
}

}  // namespace lab
