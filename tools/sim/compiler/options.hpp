// What the command line asks of the code that is made.
#pragma once

#include "cudasim/cards.h"

namespace cudasim::compiler {

struct CodeOptions {
  bool counts = false;             // loops and calls, for the profiler and for limits on work
  bool is_for_debugger = false;    // every variable is kept where gdb can find it
  bool counts_work = false;        // instructions too, for the profiler's model
  bool joins_accesses = false;     // and neighbouring accesses as one, where nvcc would join them
  bool has_unchecked_code = true;  // each kernel also gets an optimised copy with no checks
  bool allows_constexpr_calls = false;  // as nvcc's --expt-relaxed-constexpr does
  bool needs_own_kernels = false;       // no library may bring any
  bool is_module = false;               // only the device's code, for the driver API to load
  const Card* card = &cards[0];
};

}  // namespace cudasim::compiler
