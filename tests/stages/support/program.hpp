// Runs the executable of the stage under test, which ctest names in the environment.
#pragma once

#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/environment.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

inline bool stage_is_simulated() {
  return lab::environment_variable("STAGE_BACKEND").value() == "sim";
}

// `how` gives the environment; its `argv` is filled in here.
inline lab::ProcessResult run_stage(const std::vector<std::string>& arguments,
                                    lab::Command how = {}) {
  how.argv = {lab::environment_variable("STAGE_PROGRAM").value()};
  how.argv.insert(how.argv.end(), arguments.begin(), arguments.end());
  return lab::run_process(how);
}

// For a GPU build on a machine that has none.
#define SKIP_IF_NO_GPU_RAN(result) \
  if (lab::contains((result).err, "no usable GPU")) SKIP_TEST((result).err)
