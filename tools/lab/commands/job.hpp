// One program on its way from source files to a result.
#pragma once

#include <string>

#include "build/stages.hpp"
#include "commands/run_options.hpp"
#include "support/process.hpp"

namespace lab {

struct Outcome {
  Status status = Status::ok;
  std::string messages;   // the compiler's or the sanitizer's, and captured output
  std::string failure;    // completes "NAME ...", if the status is not ok
  bool left_out = false;  // for want of a library that only this stage needs
};

// Prints its messages, and its failure if there is one.
Status report_outcome(const std::string& name, const Outcome& outcome);

class Job {
 public:
  Job(Program program, Backend backend, const RunOptions& options);

  [[nodiscard]] Outcome build() const;
  [[nodiscard]] Outcome run(Streams streams) const;
  // Under another program, whose command line ends with this one's.
  [[nodiscard]] Outcome run_under(std::vector<std::string> launcher) const;
  void debug() const;

 private:
  [[nodiscard]] fs::path executable() const { return scratch_.path() / "program"; }
  [[nodiscard]] Command command(std::vector<std::string> launcher, Streams streams) const;
  [[nodiscard]] Outcome judge(const ProcessResult& result) const;
  [[nodiscard]] Outcome sanitize(Streams streams) const;

  Program program_;
  Backend backend_;
  const RunOptions& options_;
  TempFolder scratch_;
};

}  // namespace lab
