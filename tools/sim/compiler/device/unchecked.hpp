// Prepares the copy of a kernel that is to run as fast as it can.
#pragma once

#include "device/routine.hpp"
#include "device/variables.hpp"

namespace cudasim::compiler {

// Old reductions share volatile memory within a warp with no __syncwarp. That is a race, but a GPU
// gives them the right sum, as lanes that are together run in step.
void keep_lanes_in_step(Function& kernel, const DeviceVariables& variables);

// Tells the optimiser which accesses cannot overlap. The kernel must still fail where a GPU's
// would, so it asks the runtime about pointers that the launch cannot vouch for, and notes in
// `layout` what it relies on for the others.
void prepare_unchecked(const Routine& routine, const DeviceVariables& variables,
                       ArgumentLayout& layout, Records& records);

// For accesses to what the simulator keeps for threads, which no access of the program's overlaps.
void mark_as_bookkeeping(Instruction* access);

// For loops over threads.
// Between two waits no thread may rely on what another does, so the optimiser need not prove that
// their accesses lie apart. That fails only for a variable which threads use in turn.
void declare_parallel(Function& function, ArrayRef<BranchInst*> jumps_back);

// Optimising can lose that declaration. A loop without it must not be forced on the vectoriser,
// which leaves out all its tests at run time if there would be too many.
void drop_hints_unless_parallel(Function& function);

// For a kernel's vector code. Jumps over each access that has no lanes: the CPU takes a hundred
// times as long over one whose address is not mapped, as happens far behind a guard.
void skip_empty_masks(Function& function);

// Promises that it never overlaps an access whose kind has another name.
void set_memory_kind(Instruction& access, StringRef name);

}  // namespace cudasim::compiler
