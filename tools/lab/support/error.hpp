#pragma once

#include <stdexcept>
#include <string>

namespace lab {

// The exit status of every command.
enum class Status {
  ok = 0,
  wrong = 1,     // the program or the answer is wrong
  unusable = 2,  // the call or the machine is
};

// Ends the command: main() prints "error: MESSAGE" and exits with the status.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, Status status = Status::unusable)
      : std::runtime_error(message), status_(status) {}

  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

// An Error that reads "ACTION: what errno means".
Error system_failure(const std::string& action);

}  // namespace lab
