// How every stage ends: 0 if all is well, otherwise one of these.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

constexpr int exit_wrong = 1;       // the program made a mistake
constexpr int exit_cannot_run = 2;  // the arguments or the machine are at fault

[[noreturn]] inline void cannot_run(const std::string& reason) {
  std::fprintf(stderr, "error: %s\n", reason.c_str());
  std::exit(exit_cannot_run);
}
