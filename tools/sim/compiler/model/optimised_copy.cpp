#include "model/optimised_copy.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "device/tensor_calls.hpp"
#include "device/unchecked.hpp"
#include "ir/accesses.hpp"
#include "ir/additions.hpp"
#include "ir/function_facts.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

constexpr const char* probe_name = "cudasim.probe";
constexpr const char* shared_start_name = "cudasim.shared_start";
constexpr const char* tidying_passes =
    "function(sroa,early-cse,instcombine,simplifycfg,loop(loop-rotate))";
constexpr std::uint64_t most_turns_to_unroll = 256, most_unrolled_instructions = 16384;
constexpr int deepest_nest_to_unroll = 6;
constexpr const char* finishing_passes =
    "function(sroa,early-cse<memssa>,instcombine,simplifycfg,loop-mssa(licm),gvn,dse,instcombine,"
    "adce,simplifycfg,loop-simplify)";

// nvcc unrolls the loops whose length it knows, asked or not. Returns whether any innermost loop
// is such a one.
bool ask_to_unroll(Function& function) {
  LLVMContext& context = function.getContext();
  FunctionFacts facts(function);
  bool has_asked = false;
  for (const Loop* loop : facts.loops.getLoopsInPreorder()) {
    const std::uint64_t turns = facts.evolution.getSmallConstantTripCount(loop);
    std::uint64_t size = 0;
    for (const BasicBlock* block : loop->blocks()) size += block->size();
    const bool is_wanted = turns != 0 && turns <= most_turns_to_unroll && loop->isInnermost() &&
                           turns * size <= most_unrolled_instructions;
    const char* wish = is_wanted ? "llvm.loop.unroll.full" : "llvm.loop.unroll.disable";
    MDNode* id =
        MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, wish))});
    id->replaceOperandWith(0, id);
    loop->setLoopID(id);
    has_asked |= is_wanted;
  }
  return has_asked;
}

// It is in no pass's way, and none can drop it.
void add_probe(BasicBlock& block, std::size_t index) {
  Builder builder(&*block.getFirstInsertionPt());
  CallInst* probe = call_runtime(builder, probe_name, {builder.getInt64(index)});
  probe->setOnlyAccessesInaccessibleMemory();
  probe->addFnAttr(Attribute::WillReturn);
}

// On a GPU, PTX's address in shared memory is a pointer's lower half, and costs nothing to convert.
void simplify_shared_addresses(Function& function) {
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    Builder builder(call);
    if (callee_name(*call) == "cudasim_shared_address") {
      call->replaceAllUsesWith(builder.CreatePtrToInt(call->getArgOperand(0), call->getType()));
    } else if (callee_name(*call) == "cudasim_shared_pointer") {
      CallInst* start = call_runtime(builder, shared_start_name, {}, builder.getPtrTy());
      start->setDoesNotAccessMemory();
      start->addFnAttr(Attribute::WillReturn);
      call->replaceAllUsesWith(
          builder.CreateGEP(builder.getInt8Ty(), start, call->getArgOperand(0)));
    } else {
      continue;
    }
    call->eraseFromParent();
  }
}

}  // namespace

OptimisedCopy::OptimisedCopy(const Routine& routine, const ArgumentLayout& layout,
                             const DeviceVariables& variables, ArrayRef<BasicBlock*> probed,
                             const Machine& machine)
    : layout_(layout) {
  Module& original = *routine.function->getParent();
  ValueToValueMapTy copies;
  module_ = CloneModule(original, copies,
                        [&](const GlobalValue* value) { return value == routine.function; });
  function_ = cast<Function>(copies[routine.function]);
  function_->setLinkage(GlobalValue::ExternalLinkage);
  function_->removeFnAttr(Attribute::OptimizeNone);
  for (GlobalVariable& variable : original.globals()) {
    auto* copy = cast<GlobalVariable>(copies[&variable]);
    if (variables.is_shared(&variable)) variables_[copy] = Memory::shared;
    if (!variables.is_constant_memory(&variable) && !variables.is_constant_table(&variable))
      continue;
    variables_[copy] = Memory::constant;
    copy->setConstant(true);
  }
  // A line's number is all that every pass keeps.
  for (const Instruction& instruction : instructions(*routine.function)) {
    origins_.push_back(&instruction);
    if (DISubprogram* scope = function_->getSubprogram())
      cast<Instruction>(copies[&instruction])
          ->setDebugLoc(DILocation::get(module_->getContext(), origins_.size(), 0, scope));
  }
  for (std::size_t i = 0; i < probed.size(); ++i)
    add_probe(*cast<BasicBlock>(copies[probed[i]]), i);
  if (routine.is_kernel()) arguments_ = replace_by_constant(copies[routine.arguments]);
  replace_by_constant(copies[routine.block]);
  remove_additions(*function_, Addition::corner_case);
  put_tensor_calls_on_registers(*function_);
  simplify_shared_addresses(*function_);
  prepare_calls();

  machine.run(*module_, tidying_passes);
  for (int depth = 0; depth < deepest_nest_to_unroll && ask_to_unroll(*function_); ++depth) {
    machine.run(*module_, "function(loop(loop-unroll-full))");
    machine.run(*module_, tidying_passes);
  }
  name_kinds();
  machine.run(*module_, finishing_passes);
}

Value* OptimisedCopy::replace_by_constant(Value* address) {
  Type* bytes = ArrayType::get(Type::getInt8Ty(module_->getContext()), sizeof(Block));
  auto* constant = new GlobalVariable(*module_, bytes, true, GlobalValue::ExternalLinkage, nullptr);
  address->replaceAllUsesWith(constant);
  variables_[constant] = Memory::fixed;
  return constant;
}

void OptimisedCopy::prepare_calls() {
  for (CallInst* call : all_of_kind<CallInst>(*function_)) {
    const auto is_number = [](const Value* value) { return !value->getType()->isPointerTy(); };
    if (auto* copy = dyn_cast<MemIntrinsic>(call)) {
      if (auto* hidden = dyn_cast<FreezeInst>(copy->getLength()))
        copy->setLength(hidden->getOperand(0));
    } else if (wait_made_by(*call) == Wait::shuffle) {
      call->setOnlyAccessesInaccessibleMemory();
    } else if (call->getType()->isFloatingPointTy() && all_of(call->args(), is_number) &&
               !starts_with(callee_name(*call), "_Z")) {
      call->setDoesNotAccessMemory();
      call->addFnAttr(Attribute::WillReturn);
    }
  }
}

void OptimisedCopy::name_kinds() {
  for (Instruction& access : instructions(*function_)) {
    Value* pointer = getLoadStorePointerOperand(&access);
    if (const std::string kind = pointer != nullptr ? kind_of(pointer) : ""; !kind.empty())
      set_memory_kind(access, kind);
  }
}

std::optional<std::size_t> OptimisedCopy::probe_in(const Instruction& instruction) {
  if (callee_name(instruction) != probe_name) return std::nullopt;
  return cast<ConstantInt>(instruction.getOperand(0))->getZExtValue();
}

const Instruction* OptimisedCopy::origin_of(const Instruction& instruction) const {
  const DILocation* place = instruction.getDebugLoc();
  return place != nullptr && place->getLine() != 0 ? origins_[place->getLine() - 1] : nullptr;
}

Memory OptimisedCopy::memory_of(Value* pointer) const {
  SmallVector<const Value*> roots;
  getUnderlyingObjects(pointer, roots, nullptr, 0);
  if (isa<AllocaInst>(roots.front())) return Memory::local;
  if (callee_name(*roots.front()) == shared_start_name) return Memory::shared;
  const auto known = variables_.find(roots.front());
  return known != variables_.end() ? known->second : Memory::global;
}

std::string OptimisedCopy::kind_of(Value* pointer) const {
  SmallVector<const Value*> roots;
  getUnderlyingObjects(pointer, roots, nullptr, 0);
  const auto kind_of_root = [&](const Value* root) -> std::string {
    const PointerInArguments* argument = layout_.pointer_loaded_by(*root, arguments_);
    if (argument != nullptr && !argument->is_restricted) return "global";
    const bool is_apart =
        argument != nullptr || isa<AllocaInst>(root) || variables_.count(root) != 0;
    if (!is_apart) return isa<GlobalVariable>(root) ? "global" : "";
    return std::to_string(argument != nullptr ? argument->offset
                                              : reinterpret_cast<std::uintptr_t>(root));
  };
  const std::string kind = kind_of_root(roots.front());
  return all_of(roots, [&](const Value* root) { return kind_of_root(root) == kind; }) ? kind : "";
}

}  // namespace cudasim::compiler
