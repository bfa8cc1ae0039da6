// Why a source file is turned away before, or instead of, the compiler's own verdict.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "cudasim/module_abi.h"

namespace cudasim::compiler {

enum ExitStatus : int {
  exit_success = 0,
  exit_program_wrong = 1,
  exit_cannot_do = 2,  // the call or the machine is wrong, or the program needs a real GPU
};

// what() is one line in the compiler's format.
class Refusal : public std::runtime_error {
 public:
  // `place` is "file:line".
  Refusal(const std::string& place, const std::string& message,
          ExitStatus status = exit_program_wrong)
      : std::runtime_error(place + ": error: " + message), status_(status) {}

  ExitStatus status() const { return status_; }

 private:
  ExitStatus status_;
};

inline Refusal not_simulated(const std::string& place, std::string_view feature) {
  return {place, std::string(feature) + std::string(refusal_ending), exit_cannot_do};
}

}  // namespace cudasim::compiler
