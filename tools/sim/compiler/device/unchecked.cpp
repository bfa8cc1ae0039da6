#include "device/unchecked.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

#include "device/sites.hpp"

namespace cudasim::compiler {
namespace {

constexpr const char* must_vectorise = "llvm.loop.vectorize.enable";

// Kinds of memory are told apart with the tags that LLVM has for types. Two accesses can overlap
// only if one's kind is the other's, or lies above it.
MDNode* memory_kind(LLVMContext& context, StringRef name, MDNode* above = nullptr) {
  MDBuilder metadata(context);
  return metadata.createTBAAScalarTypeNode(
      name, above != nullptr ? above : metadata.createTBAARoot("cudasim"));
}

void mark(Instruction& access, MDNode* kind) {
  access.setMetadata(LLVMContext::MD_tbaa,
                     MDBuilder(access.getContext()).createTBAAStructTagNode(kind, kind, 0));
}

// The objects that a pointer may be made from, and a power of two that divides all its offsets.
struct Origins {
  SmallSetVector<Value*, 2> roots;
  std::uint64_t offset_bits = 0;

  bool keep_alignment(std::uint64_t alignment) const { return offset_bits % alignment == 0; }
};

std::uint64_t offset_bits_of(const GEPOperator& step, const DataLayout& sizes) {
  std::uint64_t bits = 0;
  for (auto index = gep_type_begin(step); index != gep_type_end(step); ++index) {
    const auto* constant = dyn_cast<ConstantInt>(index.getOperand());
    if (StructType* record = index.getStructTypeOrNull()) {
      bits |= sizes.getStructLayout(record)->getElementOffset(constant->getZExtValue());
    } else {
      bits |= sizes.getTypeAllocSize(index.getIndexedType()) *
              (constant != nullptr ? constant->getSExtValue() : 1);
    }
  }
  return bits;
}

Origins origins_of(Value* pointer, const DataLayout& sizes) {
  Origins origins;
  SetVector<Value*> seen;
  seen.insert(pointer);
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (auto* step = dyn_cast<GEPOperator>(seen[i])) {
      origins.offset_bits |= offset_bits_of(*step, sizes);
      seen.insert(step->getPointerOperand());
    } else if (isa<PHINode, SelectInst>(seen[i])) {
      for (Value* choice : cast<User>(seen[i])->operands()) {
        if (choice->getType()->isPointerTy() && !isa<UndefValue>(choice)) seen.insert(choice);
      }
    } else {
      origins.roots.insert(seen[i]);
    }
  }
  return origins;
}

// Whether a loop could be waiting for the value to change. One that is only stored is no flag.
bool may_be_awaited(Instruction& load) {
  SetVector<Instruction*> reached;
  reached.insert(&load);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    if (auto* store = dyn_cast<StoreInst>(reached[i])) {
      if (isa<AllocaInst>(root_of(store->getPointerOperand()))) return true;
    } else if (reached[i]->isTerminator() || isa<CallInst>(reached[i])) {
      return true;
    }
    for (User* user : reached[i]->users()) reached.insert(cast<Instruction>(user));
  }
  return false;
}

// Whether a thread can go from the store to a volatile load, or back to one, and pass no wait.
bool may_meet_a_volatile_load(const StoreInst& store, bool forwards) {
  SetVector<const Instruction*> reached;
  reached.insert(&store);
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Instruction& here = *reached[i];
    if (isa<LoadInst>(here) && here.isVolatile()) return true;
    if (callee_name(here) == "cudasim_wait") continue;
    if (const Instruction* next = forwards ? here.getNextNode() : here.getPrevNode()) {
      reached.insert(next);
    } else if (forwards) {
      for (const BasicBlock* after : successors(&here)) reached.insert(&after->front());
    } else {
      for (const BasicBlock* before : predecessors(here.getParent()))
        reached.insert(before->getTerminator());
    }
  }
  return false;
}

class Preparation {
 public:
  Preparation(const Routine& routine, const DeviceVariables& variables, ArgumentLayout& layout,
              Records& records)
      : routine_(routine), variables_(variables), layout_(layout), sites_(routine, records) {}

  void run() {
    for (Instruction* instruction : all_of_kind(*routine_.function)) {
      if (instruction->getParent()->isEntryBlock()) continue;
      for (const MemoryAccess& access : accesses_of(*instruction)) prepare(access);
      if (auto* call = dyn_cast<CallInst>(instruction);
          call != nullptr && leaves_the_routine(*call))
        announce_call(*call, sites_.add(*call));
    }
    sites_.write();
  }

 private:
  const DataLayout& sizes() const { return routine_.function->getParent()->getDataLayout(); }

  PointerInArguments* as_argument(Value* root) const {
    return layout_.pointer_loaded_by(*root, routine_.arguments);
  }

  // Null for a pointer that could lead anywhere.
  MDNode* kind_of(Value* root) {
    const PointerInArguments* argument = as_argument(root);
    const auto own_kind = [&](const void* key) {
      const std::size_t number = numbers_.try_emplace(key, numbers_.size()).first->second;
      return memory_kind(root->getContext(), std::to_string(number), any_);
    };
    if (argument != nullptr) return own_kind(argument->is_restricted ? argument : nullptr);
    // All extern __shared__ arrays are one, and an argument may point to a __device__ variable.
    if (variables_.is_shared(root))
      return own_kind(
          variables_.static_shared_bytes(cast<GlobalVariable>(root)) != 0 ? root : routine_.block);
    if (isa<GlobalVariable>(root)) return own_kind(nullptr);
    return isa<AllocaInst>(root) || root == routine_.arguments ? own_kind(root) : nullptr;
  }

  void prepare(const MemoryAccess& access) {
    const Origins origins = origins_of(access.pointer, sizes());
    SmallSetVector<MDNode*, 2> kinds;
    for (Value* root : origins.roots) {
      kinds.insert(kind_of(root));
      if (PointerInArguments* argument = as_argument(root))
        argument->alignment = std::max(argument->alignment, access.alignment);
    }
    const bool is_known = !kinds.contains(nullptr);
    if (!isa<MemIntrinsic>(access.instruction))
      mark(*access.instruction, is_known && kinds.size() == 1 ? kinds[0] : any_);

    const bool polls = access.is_volatile && !access.writes &&
                       !isa<AllocaInst>(root_of(access.pointer)) &&
                       may_be_awaited(*access.instruction);
    if (is_known && !polls && origins.keep_alignment(access.alignment)) return;
    Builder builder(access.instruction);
    const bool only_alignment_is_open = is_known && !polls;
    if (only_alignment_is_open) {
      Value* address = builder.CreatePtrToInt(access.pointer, builder.getInt64Ty());
      begin_rare_branch(builder,
                        builder.CreateIsNotNull(builder.CreateAnd(address, access.alignment - 1)));
    }
    CallInst* check = call_runtime(builder, access.writes ? "cudasim_store" : "cudasim_load",
                                   {sites_.add(access), access.pointer,
                                    builder.CreateZExt(access.bytes, builder.getInt64Ty())});
    if (only_alignment_is_open) check->setDoesNotReturn();
  }

  const Routine& routine_;
  const DeviceVariables& variables_;
  ArgumentLayout& layout_;
  Sites sites_;
  MDNode* any_ = memory_kind(routine_.function->getContext(), "the program's");
  std::map<const void*, std::size_t> numbers_;
};

}  // namespace

void keep_lanes_in_step(Function& kernel, const DeviceVariables& variables) {
  for (StoreInst* store : all_of_kind<StoreInst>(kernel)) {
    if (!store->isVolatile() || !variables.is_shared(root_of(store->getPointerOperand()))) continue;
    for (const bool is_after : {false, true}) {
      if (!may_meet_a_volatile_load(*store, is_after)) continue;
      Builder builder(is_after ? store->getNextNode() : store);
      builder.SetCurrentDebugLocation(store->getDebugLoc());
      wait_for(builder, Wait::ballot);
    }
  }
}

void prepare_unchecked(const Routine& routine, const DeviceVariables& variables,
                       ArgumentLayout& layout, Records& records) {
  Preparation(routine, variables, layout, records).run();
}

void declare_parallel(Function& function, ArrayRef<BranchInst*> jumps_back) {
  if (!all_of_kind<AllocaInst>(function).empty()) return;
  LLVMContext& context = function.getContext();
  MDNode* accesses = MDNode::getDistinct(context, {});
  for (Instruction& instruction : instructions(function)) {
    if (isa<LoadInst, StoreInst, MemIntrinsic>(instruction))
      instruction.setMetadata(LLVMContext::MD_access_group, accesses);
  }
  MDNode* promise =
      MDNode::get(context, {MDString::get(context, "llvm.loop.parallel_accesses"), accesses});
  // Unless told, the vectoriser would leave rows as short as 16 threads to the plain loop.
  const auto hint = [&](const char* name, Constant* value) {
    return MDNode::get(context, {MDString::get(context, name), ConstantAsMetadata::get(value)});
  };
  MDNode* always = hint(must_vectorise, ConstantInt::getTrue(context));
  MDNode* one_vector = hint("llvm.loop.interleave.count", Builder(context).getInt32(1));
  for (BranchInst* jump : jumps_back) {
    MDNode* loop = MDNode::getDistinct(context, {nullptr, promise, always, one_vector});
    loop->replaceOperandWith(0, loop);
    jump->setMetadata(LLVMContext::MD_loop, loop);
  }
}

void drop_hints_unless_parallel(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    if (getBooleanLoopAttribute(loop, must_vectorise) && !loop->isAnnotatedParallel())
      loop->setLoopID(nullptr);
  }
}

void skip_empty_masks(Function& function) {
  for (IntrinsicInst* access : all_of_kind<IntrinsicInst>(function)) {
    const bool is_store = access->getIntrinsicID() == Intrinsic::masked_store;
    if (!is_store && access->getIntrinsicID() != Intrinsic::masked_load) continue;
    BasicBlock* before = access->getParent();
    Value* has_lanes = Builder(access).CreateOrReduce(access->getArgOperand(is_store ? 3 : 2));
    Instruction* taken = SplitBlockAndInsertIfThen(has_lanes, access, false);
    if (!is_store) {
      PHINode* loaded = Builder(access).CreatePHI(access->getType(), 2);
      access->replaceAllUsesWith(loaded);
      loaded->addIncoming(access, taken->getParent());
      loaded->addIncoming(access->getArgOperand(3), before);  // what masked lanes get
    }
    access->moveBefore(taken);
  }
}

void set_memory_kind(Instruction& access, StringRef name) {
  mark(access, memory_kind(access.getContext(), name));
}

void mark_as_bookkeeping(Instruction* access) { set_memory_kind(*access, "the simulator's"); }

}  // namespace cudasim::compiler
