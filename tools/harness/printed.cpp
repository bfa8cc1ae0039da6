// Checks what kernels print.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <sstream>

#include "trial_state.hpp"

namespace harness {
namespace {

constexpr off_t capture_bytes = 1 << 20;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

void compare_lines(const std::string& text, const char* prefix,
                   const std::vector<std::string>& expected) {
  std::multiset<std::string> missing(expected.begin(), expected.end());
  for (const std::string& line : lines_of(text)) {
    const auto match = missing.find(line);
    if (match != missing.end()) {
      missing.erase(match);
    } else if (line.rfind(prefix, 0) == 0) {
      fail("wrong_output", "The line \"" + line + "\" is wrong, or was printed once too often.");
    }
  }
  if (missing.empty()) return;
  fail("wrong_output", "The line \"" + *missing.begin() +
                           "\" had not appeared when your function returned. Missing lines: " +
                           std::to_string(missing.size()) + " of " +
                           std::to_string(expected.size()) + ".");
}

void require_kernels_printed(const std::vector<witness::Print>& prints,
                             const std::vector<std::string>& expected) {
  std::string by_kernels;
  std::set<std::size_t> threads;
  for (const witness::Print& print : prints) {
    by_kernels += print.text;
    threads.insert(print.thread);
  }
  for (const std::string& line : expected) {
    Trial::expect(by_kernels.find(line) != std::string::npos, "cpu_result",
                  "The line \"" + line + "\" was printed by the CPU, and not by a kernel.");
  }
  Trial::expect(expected.size() < 4 || threads.size() > 1, "one_thread",
                "One thread printed all the lines. Each thread should print its own.");
}

}  // namespace

// Standard output becomes a file in memory that cannot grow, so that a flood does no harm.
void Trial::begin_capture() {
  std::fflush(stdout);
  const int capture = memfd_create("output", MFD_ALLOW_SEALING);
  state_->real_stdout = dup(STDOUT_FILENO);
  expect(ftruncate(capture, capture_bytes) == 0 && fcntl(capture, F_ADD_SEALS, F_SEAL_GROW) == 0 &&
             dup2(capture, STDOUT_FILENO) >= 0,
         "harness", "cannot capture standard output");
  close(capture);
}

void Trial::end_capture(const char* prefix, const std::vector<std::string>& lines) {
  std::fflush(stdout);
  std::string text(std::max<off_t>(lseek(STDOUT_FILENO, 0, SEEK_CUR), 0), '\0');
  text.resize(std::max<ssize_t>(pread(STDOUT_FILENO, text.data(), text.size(), 0), 0));
  dup2(state_->real_stdout, STDOUT_FILENO);
  close(state_->real_stdout);
  // The lines that were asked for would bury those that are wrong, or are for debugging.
  const std::set<std::string> expected(lines.begin(), lines.end());
  for (const std::string& line : lines_of(text)) {
    if (expected.count(line) == 0) std::puts(line.c_str());
  }

  compare_lines(text, prefix, lines);
  if (witness::is_present()) require_kernels_printed(state_->seen.prints, lines);
}

}  // namespace harness
