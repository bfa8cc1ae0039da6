// A variable that is declared with no value is filled with rubbish. One that is a single number has
// a flag that says whether it has been set since. In arrays, structs and copies, the rubbish itself
// tells, for numbers of 32 bits or more.
#include "device/unset_locals.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <map>

#include "ir/additions.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

// As a float it is large, and as an index it is far outside any array.
constexpr std::uint8_t rubbish_byte = 0x6b;
// Filling more for every thread would be slow.
constexpr std::uint64_t most_bytes_to_fill = 1024;

StringRef source_name(const Function* function) {
  const DISubprogram* declared = function != nullptr ? function->getSubprogram() : nullptr;
  return declared != nullptr ? declared->getName().split('<').first : "";
}

bool computes_with_its_operands(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (call == nullptr) return isa<BinaryOperator, UnaryOperator, CastInst>(instruction);
  const Function* callee = call->getCalledFunction();
  const bool is_mathematical = callee != nullptr && is_library_code(*callee) &&
                               call->getType()->isFloatingPointTy() &&
                               !source_name(callee).contains("shfl");
  return isa<IntrinsicInst>(call) || is_mathematical ||
         is_one_of(source_name(callee), {"min", "max"});
}

// As in `sum += x` or `best = max(best, x)`. A mere copy of rubbish can be harmless.
bool flows_back_into(const Value& address, const Instruction& value, bool has_computed) {
  return any_of(value.users(), [&](const User* user) {
    if (const auto* store = dyn_cast<StoreInst>(user))
      return has_computed && store->getPointerOperand() == &address;
    const auto& next = *cast<Instruction>(user);
    return computes_with_its_operands(next) && flows_back_into(address, next, true);
  });
}

// Whether it decides a branch, picks an element, or becomes a result. A shuffle of rubbish, or a
// store of it to shared memory, is often only padding.
bool takes_effect(Instruction& value) {
  return any_of(value.users(), [&](User* user) {
    if (auto* store = dyn_cast<StoreInst>(user)) {
      const Value* root = root_of(store->getPointerOperand());
      return isa<LoadInst>(root) && store->getPointerOperand() != root;  // as in out[i]
    }
    auto& next = *cast<Instruction>(user);
    if (const auto* call = dyn_cast<CallInst>(&next);
        call != nullptr && (callee_name(*call) == "printf" ||
                            starts_with(source_name(call->getCalledFunction()), "atomic")))
      return true;
    return isa<BranchInst, SwitchInst, GetElementPtrInst>(next) ||
           ((isa<CmpInst, PHINode>(next) || computes_with_its_operands(next)) &&
            takes_effect(next));
  });
}

bool is_number(const Type& type) { return type.isIntegerTy() || type.isFloatingPointTy(); }

// A narrower one could hold the rubbish as a true value.
bool shows_rubbish(const Type& type) {
  return is_number(type) && type.getPrimitiveSizeInBits() >= 32;
}

Value* rubbish_of(Builder& builder, Type* number) {
  const APInt bits = APInt::getSplat(number->getPrimitiveSizeInBits(), APInt(8, rubbish_byte));
  return builder.CreateBitCast(builder.getInt(bits), number);
}

Value* is_rubbish(Builder& builder, Value* number) {
  Type* bits = builder.getIntNTy(number->getType()->getPrimitiveSizeInBits());
  return builder.CreateICmpEQ(builder.CreateBitCast(number, bits), rubbish_of(builder, bits));
}

// Whether the first thing that happens to the variable, in the block that declares it, sets it all.
bool is_set_at_once(const DbgDeclareInst& declaration, const AllocaInst& local) {
  for (const Instruction* next = declaration.getNextNode(); next != nullptr;
       next = next->getNextNode()) {
    if (is_contained(next->operand_values(), &local)) return isa<StoreInst, MemIntrinsic>(next);
  }
  return false;
}

class UnsetLocals {
 public:
  explicit UnsetLocals(Records& records) : records_(records) {}

  void read_declarations(Function& function) {
    for (DbgDeclareInst* declaration : all_of_kind<DbgDeclareInst>(function)) {
      auto* local = dyn_cast_or_null<AllocaInst>(declaration->getAddress());
      if (local == nullptr) continue;
      names_[local] = declaration->getVariable()->getName();
      if (!declaration->getVariable()->isParameter() && !is_set_at_once(*declaration, *local) &&
          bytes_of(*local) <= most_bytes_to_fill && !local->getAllocatedType()->isPointerTy())
        unset_.push_back(declaration);
    }
  }

  // Nothing changes until all is known, as a check would itself look like a use.
  void add_checks() {
    for (DbgDeclareInst* declaration : unset_) suspects_.insert(declaration->getAddress());
    for (std::size_t i = 0; i < suspects_.size(); ++i) follow(*suspects_[i]);
    for (DbgDeclareInst* declaration : unset_) fill(*declaration);
    for (const auto& [value, store] : computed_copies_) keep_rubbish(*value, *store);
    for (const auto& [value, verb] : uses_) check_use(*value, verb);
  }

 private:
  static std::uint64_t bytes_of(const AllocaInst& local) {
    return size_of(*local.getModule(), local.getAllocatedType());
  }

  // A suspect is a variable, a part of one, or a value that may be rubbish.
  void follow(Value& suspect) {
    if (suspect.getType()->isPointerTy()) {
      for (User* user : suspect.users()) {
        if (isa<GetElementPtrInst>(user) || (isa<LoadInst>(user) && is_number(*user->getType())))
          suspects_.insert(user);
      }
      return;
    }
    if (auto* value = dyn_cast<Instruction>(&suspect)) {
      const auto* load = dyn_cast<LoadInst>(value);
      if (load != nullptr && flows_back_into(*load->getPointerOperand(), *load, false))
        return uses_.push_back({value, "updated"});
      if (takes_effect(*value)) return uses_.push_back({value, "used"});
    }
    if (shows_rubbish(*suspect.getType())) follow_copies(suspect, suspect);
  }

  // `value` is the suspect, or is computed from it.
  void follow_copies(Value& suspect, Value& value) {
    for (Use& use : value.uses()) {
      auto& next = *cast<Instruction>(use.getUser());
      if (auto* store = dyn_cast<StoreInst>(&next)) {
        Value* variable = root_of(store->getPointerOperand());
        if (!isa<AllocaInst>(variable) || !shows_rubbish(*value.getType())) continue;
        suspects_.insert(variable);
        copy_targets_.insert(variable);
        if (&value != &suspect) computed_copies_.emplace_back(&suspect, store);
      } else if (computes_with_its_operands(next)) {
        if (!masks_bits(next)) follow_copies(suspect, next);
      } else if (&value == &suspect) {
        follow_handover(use);
      }
    }
  }

  // A program may set a variable's bits a few at a time.
  static bool masks_bits(const Instruction& instruction) {
    return instruction.isBitwiseLogicOp() || instruction.isShift();
  }

  void follow_handover(const Use& use) {
    auto& next = *cast<Instruction>(use.getUser());
    if (isa<PHINode>(next)) suspects_.insert(&next);
    if (isa<ReturnInst>(next)) {
      for (User* call : next.getFunction()->users()) {
        if (isa<CallInst>(call) && call->getType() == use->getType() &&
            !is_library_code(*cast<CallInst>(call)->getFunction()))
          suspects_.insert(call);
      }
    }
    Function* callee = isa<CallInst>(next) ? cast<CallInst>(next).getCalledFunction() : nullptr;
    if (callee != nullptr && !is_library_code(*callee) && use.getOperandNo() < callee->arg_size())
      suspects_.insert(callee->getArg(use.getOperandNo()));
  }

  void fill(DbgDeclareInst& declaration) {
    auto& local = *cast<AllocaInst>(declaration.getAddress());
    Builder builder(&declaration);
    if (!is_number(*local.getAllocatedType())) {
      mark_as(Addition::check, *builder.CreateMemSet(&local, builder.getInt8(rubbish_byte),
                                                     bytes_of(local), local.getAlign()));
      return;
    }
    if (isAllocaPromotable(&local)) {
      AllocaInst* is_set = flags_[&local] = Builder(&local).CreateAlloca(builder.getInt1Ty());
      for (User* user : local.users()) {
        if (auto* store = dyn_cast<StoreInst>(user))
          Builder(store).CreateStore(builder.getTrue(), is_set);
      }
      builder.CreateStore(builder.getFalse(), is_set);
    }
    builder.CreateStore(rubbish_of(builder, local.getAllocatedType()), &local);
  }

  // What is computed from rubbish is rubbish.
  static void keep_rubbish(Value& suspect, StoreInst& store) {
    Builder builder(&store);
    Value* computed = store.getValueOperand();
    auto* kept = builder.Insert(SelectInst::Create(
        is_rubbish(builder, &suspect), rubbish_of(builder, computed->getType()), computed));
    mark_as(Addition::check, *kept);
    store.setOperand(0, kept);
  }

  void check_use(Instruction& value, const char* verb) {
    auto* load = dyn_cast<LoadInst>(&value);
    const Value* variable = load != nullptr ? root_of(load->getPointerOperand()) : nullptr;
    const auto name = names_.find(variable);
    const std::string subject = name != names_.end() ? "`" + name->second.str() + "`" : "a value";
    Instruction* const next =
        isa<PHINode>(value) ? value.getParent()->getFirstNonPHI() : value.getNextNode();
    const auto report_if = [&](function_ref<Value*(Builder&)> is_wrong, const char* reason) {
      Builder builder(next);
      if (value.getDebugLoc()) builder.SetCurrentDebugLocation(value.getDebugLoc());
      begin_rare_branch(builder, is_wrong(builder));
      call_runtime(builder, "cudasim_unset_local",
                   {records_.text(subject + " is " + verb + ", but " + reason)});
    };
    if (const auto flag = flags_.find(variable); flag != flags_.end()) {
      report_if(
          [&](Builder& builder) {
            return builder.CreateNot(builder.CreateLoad(builder.getInt1Ty(), flag->second));
          },
          "was never given a value");
      if (copy_targets_.count(variable) == 0) return;
    }
    if (!shows_rubbish(*value.getType())) return;
    report_if([&](Builder& builder) { return is_rubbish(builder, &value); },
              variable != nullptr && copy_targets_.count(variable) == 0
                  ? "this part of it was never given a value"
                  : "comes from a variable that was never given a value");
  }

  Records& records_;
  std::map<const Value*, StringRef> names_;
  std::vector<DbgDeclareInst*> unset_;
  SetVector<Value*> suspects_;
  SmallPtrSet<const Value*, 8> copy_targets_;
  std::vector<std::pair<Value*, StoreInst*>> computed_copies_;
  std::vector<std::pair<Instruction*, const char*>> uses_;
  std::map<const Value*, AllocaInst*> flags_;
};

}  // namespace

void check_unset_locals(Module& module, Records& records) {
  UnsetLocals locals(records);
  for (Function* function : defined_functions(module)) {
    // Libraries hold rubbish on purpose, for the threads past the end of the data.
    if (!is_library_code(*function)) locals.read_declarations(*function);
  }
  locals.add_checks();
}

}  // namespace cudasim::compiler
