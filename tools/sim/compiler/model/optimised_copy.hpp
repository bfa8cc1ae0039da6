// A copy of a routine that is optimised much as nvcc would, to be looked at and never run.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/routine.hpp"
#include "device/variables.hpp"
#include "ir/machine.hpp"

namespace cudasim::compiler {

// Where an access goes. What is `fixed`, such as an argument, is an operand that needs no load.
enum class Memory : std::uint8_t { fixed, constant, local, shared, global };

class OptimisedCopy {
 public:
  // It leaves a probe in each of the `probed` blocks, which stays with every copy of that block.
  OptimisedCopy(const Routine& routine, const ArgumentLayout& layout,
                const DeviceVariables& variables, ArrayRef<BasicBlock*> probed,
                const Machine& machine);

  Function& function() const { return *function_; }

  // The index among the probed blocks, if the instruction is a probe.
  static std::optional<std::size_t> probe_in(const Instruction& instruction);

  // The routine's instruction that it was made from. Null if the optimiser has lost track.
  const Instruction* origin_of(const Instruction& instruction) const;

  Memory memory_of(Value* pointer) const;

  // Accesses can overlap only if these names are equal, or one is empty.
  std::string kind_of(Value* pointer) const;

 private:
  Value* replace_by_constant(Value* address);
  void prepare_calls();
  void name_kinds();

  const ArgumentLayout& layout_;
  std::unique_ptr<Module> module_;
  Function* function_ = nullptr;
  Value* arguments_ = nullptr;
  std::vector<const Instruction*> origins_;
  DenseMap<const Value*, Memory> variables_;
};

}  // namespace cudasim::compiler
