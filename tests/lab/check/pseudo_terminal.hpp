// A shell's job on a terminal of its own, which a test types on and reads.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>

#include "fixtures.hpp"

namespace lab::testing {

class PseudoTerminal {
 public:
  // The script runs in the course, with job control, and has the command in $lab.
  PseudoTerminal(const SmallCourse& course, const std::string& script, unsigned short columns)
      : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    REQUIRE((grantpt(master_.get()) == 0 && unlockpt(master_.get()) == 0));
    resize(columns);
    const std::string device = ptsname(master_.get());
    const std::string root = course.root();
    const std::string whole =
        "cd \"$1\"; lab=$2; unset NO_COLOR; export TERM=xterm CUDA_LAB_COURSE=\"$1\" "
        "LAB_EXERCISES=; " +
        script;
    shell_ = fork();
    REQUIRE(shell_ >= 0);
    if (shell_ > 0) return;
    setsid();
    for (const int signal : {SIGINT, SIGTSTP}) std::signal(signal, SIG_DFL);
    const int terminal = open(device.c_str(), O_RDWR);
    for (const int stream : {0, 1, 2}) dup2(terminal, stream);
    execlp("sh", "sh", "-mc", whole.c_str(), "sh", root.c_str(), LAB_BIN_DIR "/cuda-lab", nullptr);
    _exit(127);
  }
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;

  // Its job gets SIGHUP.
  ~PseudoTerminal() {
    kill(shell_, SIGKILL);
    waitpid(shell_, nullptr, 0);
  }

  void type(std::string_view keys) const {
    REQUIRE(write(master_.get(), keys.data(), keys.size()) > 0);
  }

  void resize(unsigned short columns) const {
    const winsize size{30, columns, 0, 0};
    ioctl(master_.get(), TIOCSWINSZ, &size);
  }

  // What is new, up to the end of `wanted`.
  std::string read_until(const std::string& wanted) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!contains(unread_, wanted) && std::chrono::steady_clock::now() < deadline) {
      pollfd output{master_.get(), POLLIN, 0};
      if (poll(&output, 1, 1000) <= 0) continue;
      std::array<char, 4096> bytes{};
      const ssize_t count = read(master_.get(), bytes.data(), bytes.size());
      if (count <= 0) break;
      unread_.append(bytes.data(), static_cast<std::size_t>(count));
    }
    REQUIRE_THAT(unread_, ContainsSubstring(wanted));
    std::string seen = unread_.substr(0, unread_.find(wanted) + wanted.size());
    unread_.erase(0, seen.size());
    return seen;
  }

  [[nodiscard]] bool echoes_lines() const {
    termios modes{};
    tcgetattr(master_.get(), &modes);
    return (modes.c_lflag & ICANON) != 0 && (modes.c_lflag & ECHO) != 0;
  }

 private:
  Descriptor master_;
  pid_t shell_ = -1;
  std::string unread_;
};

}  // namespace lab::testing
