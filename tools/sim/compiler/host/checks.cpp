#include "host/checks.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>

#include "host/announcements.hpp"
#include "ir/accesses.hpp"
#include "ir/inlining.hpp"
#include "ir/machine.hpp"

namespace cudasim::compiler {
namespace {

// Enough for a container's operator[] or size(), whose calls would cost more than their work.
constexpr unsigned most_instructions_of_an_accessor = 16;

bool is_accessor(const Function& function) {
  return function.getInstructionCount() <= most_instructions_of_an_accessor &&
         function.isDiscardableIfUnused() &&
         none_of(instructions(function), [](const Instruction& instruction) {
           return isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction);
         });
}

// Its library may export no copy of it.
bool must_be_inlined(const Function& function) {
  return function.hasAvailableExternallyLinkage() &&
         function.hasFnAttribute(Attribute::AlwaysInline);
}

// The runtime hears of copies of other lengths from memcpy itself.
bool needs_host_check(const MemoryAccess& access) {
  if (access.constant_bytes() == 0 || access.instruction->isAtomic() ||
      access.pointer->getType()->getPointerAddressSpace() != 0)
    return false;
  const Value* root = root_of(access.pointer);
  const auto* variable = dyn_cast<GlobalVariable>(root);
  return !isa<AllocaInst>(root) && (variable == nullptr || !variable->isConstant());
}

// Whether the address is watched, or holds what may be the guard behind an allocation.
Value* may_concern_the_runtime(Builder& builder, Value* pointer) {
  Module& module = *builder.GetInsertBlock()->getModule();
  Type* wide = builder.getInt64Ty();
  Value* watch = module.getOrInsertGlobal("cudasim_host_watch", ArrayType::get(wide, 2));
  LoadInst* mask = builder.CreateLoad(wide, offset_by(builder, watch, offsetof(HostWatch, mask)));
  // Only x86 keeps loads in order. A new mask with the old flags would lead outside them.
  if (!is_x86(module)) mask->setAtomic(AtomicOrdering::Acquire);
  Value* flags =
      builder.CreateLoad(builder.getPtrTy(), offset_by(builder, watch, offsetof(HostWatch, flags)));
  Value* part = builder.CreateAnd(
      builder.CreateLShr(builder.CreatePtrToInt(pointer, wide), HostWatch::shift), mask);
  Value* flag = builder.CreateGEP(builder.getInt8Ty(), flags, part);
  // A watched address may be unreadable, so the flag is read again in its place.
  Value* is_watched = builder.CreateIsNotNull(builder.CreateLoad(builder.getInt8Ty(), flag));
  Value* byte =
      builder.CreateLoad(builder.getInt8Ty(), builder.CreateSelect(is_watched, flag, pointer));
  return builder.CreateICmpEQ(byte, builder.getInt8(heap_guard_byte));
}

void check_host_access(const MemoryAccess& access, bool is_in_loop) {
  Builder builder(access.instruction);
  if (is_in_loop) begin_rare_branch(builder, may_concern_the_runtime(builder, access.pointer));
  const Content content = access.content == Content::number ? Content::number : Content::object;
  call_runtime(builder, access.writes ? "cudasim_host_store" : "cudasim_host_load",
               {access.pointer, builder.getInt64(access.constant_bytes()),
                builder.getInt64(static_cast<std::uint64_t>(content))});
}

void count_steps(Function& function) {
  const auto spend = [](Instruction* before, std::uint64_t steps) {
    Builder builder(before);
    call_runtime(builder, "cudasim_host_steps", {builder.getInt64(steps)});
  };
  for (const LoopEnds& loop : loops_of(function)) {
    for (Instruction* jump : loop.jumps_back) spend(jump, loop.steps);
  }
  // Recursion can take long too, and ends in a function that returns.
  for (ReturnInst* end : all_of_kind<ReturnInst>(function)) spend(end, 1);
}

// Returns whether it has a loop.
bool check_accesses(Function& function) {
  SmallPtrSet<const BasicBlock*, 16> in_loops;
  for (auto cycle = scc_begin(&function); !cycle.isAtEnd(); ++cycle) {
    if (cycle.hasCycle()) in_loops.insert(cycle->begin(), cycle->end());
  }
  std::vector<std::pair<MemoryAccess, bool>> accesses;
  for (Instruction& instruction : instructions(function)) {
    for (const MemoryAccess& access : accesses_of(instruction)) {
      if (needs_host_check(access))
        accesses.emplace_back(access, in_loops.contains(instruction.getParent()));
    }
  }
  for (const auto& [access, is_in_loop] : accesses) check_host_access(access, is_in_loop);
  return !in_loops.empty();
}

}  // namespace

void check_host_code(Module& module, const CodeOptions& options) {
  for (Function* function : defined_functions(module)) {
    expose_struct_arguments(*function);
    check_divisions(*function);
  }
  if (options.is_for_debugger) {
    inline_calls(module, must_be_inlined, [](Function& /*unchanged*/) {});
  } else {
    const auto is_wanted = [](const Function& callee) {
      return must_be_inlined(callee) || is_accessor(callee);
    };
    inline_calls(module, is_wanted, promote_locals);
  }
  drop_unused_functions(module);
  for (Function* function : defined_functions(module)) {
    for (Instruction& instruction : instructions(*function)) {
      if (auto* call = dyn_cast<CallBase>(&instruction)) call->addFnAttr(Attribute::NoMerge);
      if (isa<OverflowingBinaryOperator>(instruction)) instruction.dropPoisonGeneratingFlags();
    }
    if (options.counts) count_steps(*function);
    // Only a loop repays the code generator's care.
    if (!check_accesses(*function)) Machine::leave_plain(*function);
    announce_signals(*function);
    announce_clock_readings(*function);
  }
}

}  // namespace cudasim::compiler
