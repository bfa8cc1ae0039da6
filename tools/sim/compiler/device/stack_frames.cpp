#include "device/stack_frames.hpp"

#include <llvm/Transforms/Utils/Cloning.h>

#include "ir/additions.hpp"
#include "ir/helpers.hpp"

namespace cudasim::compiler {
namespace {

constexpr std::uint64_t return_address_bytes = 8;

bool is_recursive_call(const Value* value) {
  const auto* call = dyn_cast_or_null<CallInst>(value);
  return call != nullptr && call->getCalledFunction() == call->getFunction();
}

// Only a GPU's compiler knows which registers a frame also saves.
std::uint64_t least_frame_bytes(Function& optimised) {
  std::uint64_t bytes = return_address_bytes;
  for (const AllocaInst* local : all_of_kind<AllocaInst>(optimised))
    bytes += size_of(*optimised.getParent(), local->getAllocatedType());
  return bytes;
}

}  // namespace

void count_stack_frames(Module& module, const Machine& machine) {
  std::vector<CallInst*> calls;
  SmallPtrSet<const GlobalValue*, 4> recursive;
  for (Function* function : defined_functions(module)) {
    for (CallInst* call : all_of_kind<CallInst>(*function)) {
      if (!is_recursive_call(call)) continue;
      calls.push_back(call);
      recursive.insert(function);
    }
  }
  if (calls.empty()) return;

  // nvcc optimises with LLVM too, so an optimised copy shows which calls and arrays remain.
  ValueToValueMapTy copies;
  const std::unique_ptr<Module> optimised = CloneModule(
      module, copies, [&](const GlobalValue* value) { return recursive.contains(value); });
  for (Function* function : defined_functions(*optimised)) {
    function->setLinkage(GlobalValue::ExternalLinkage);
    remove_additions(*function, Addition::check);
  }
  machine.run(*optimised, "default<O3>");

  for (CallInst* call : calls) {
    Value* copy = copies.lookup(call);
    if (!is_recursive_call(copy)) continue;
    Builder builder(call);
    Value* bytes = builder.getInt64(least_frame_bytes(*cast<CallInst>(copy)->getFunction()));
    call_runtime(builder, "cudasim_push_frame", {bytes});
    builder.SetInsertPoint(call->getNextNode());
    call_runtime(builder, "cudasim_pop_frame", {bytes});
  }
}

}  // namespace cudasim::compiler
