#include "device/gpu_arithmetic.hpp"

#include <llvm/ADT/SetVector.h>

#include "ir/additions.hpp"
#include "ir/machine.hpp"

namespace cudasim::compiler {
namespace {

// A choice that a GPU's own instruction makes at no cost.
Value* in_corner_case(Builder& builder, Value* condition, Value* special, Value* usual) {
  SelectInst* choice = builder.Insert(SelectInst::Create(condition, special, usual));
  mark_as(Addition::corner_case, *choice);
  return choice;
}

// A GPU converts to 32 or 64 bits, and cuts a narrower result from that. A NaN becomes 0 from float
// to 32 bits, and otherwise has only its top bit set.
Value* clamped_cast(CastInst& cast) {
  Builder builder(&cast);
  Value* real = cast.getOperand(0);
  const unsigned bits = std::max(cast.getType()->getIntegerBitWidth(), 32U);
  Type* wide = builder.getIntNTy(bits);
  const auto clamp = isa<FPToSIInst>(cast) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat;
  Value* whole = builder.CreateIntrinsic(clamp, {wide, real->getType()}, {real});
  if (bits > 32 || real->getType()->isDoubleTy())
    whole = in_corner_case(builder, builder.CreateFCmpUNO(real, real),
                           builder.getInt(APInt::getSignMask(bits)), whole);
  return builder.CreateTrunc(whole, cast.getType());
}

Value* clamped_shift(BinaryOperator& shift) {
  Builder builder(&shift);
  Value* amount = shift.getOperand(1);
  Constant* most = ConstantInt::get(shift.getType(), shift.getType()->getIntegerBitWidth() - 1);
  Value* is_too_far = builder.CreateICmpUGT(amount, most);
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(shift.getOperand(0),
                              in_corner_case(builder, is_too_far, most, amount));
  Value* shifted = builder.CreateBinOp(shift.getOpcode(), shift.getOperand(0), amount);
  return in_corner_case(builder, is_too_far, Constant::getNullValue(shift.getType()), shifted);
}

bool is_min_or_max(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr && (call->getIntrinsicID() == Intrinsic::minnum ||
                             call->getIntrinsicID() == Intrinsic::maxnum);
}

// Equal numbers have the same bits, but for the sign of a zero.
Value* with_ordered_zeros(IntrinsicInst& choice) {
  Builder builder(&choice);
  Value* left = choice.getArgOperand(0);
  Value* right = choice.getArgOperand(1);
  Type* bits = builder.getIntNTy(choice.getType()->getPrimitiveSizeInBits());
  Value* merged = builder.CreateBinOp(
      choice.getIntrinsicID() == Intrinsic::minnum ? Instruction::Or : Instruction::And,
      builder.CreateBitCast(left, bits), builder.CreateBitCast(right, bits));
  Value* are_equal = builder.CreateFCmpOEQ(left, right);
  Value* if_equal = builder.CreateBitCast(merged, choice.getType());
  return in_corner_case(builder, are_equal, if_equal, builder.Insert(choice.clone()));
}

bool can_make_double_nan(const Instruction& instruction) {
  return instruction.getType()->isDoubleTy() &&
         (isa<BinaryOperator>(instruction) ||
          without_intrinsic_affixes(callee_name(instruction)) == "sqrt");
}

// A new NaN of doubles is negative on a GPU, as on x86. Arm's is positive.
Value* with_negative_nan(Instruction& operation) {
  Builder builder(&operation);
  Value* result = builder.Insert(operation.clone());
  Value* had_no_nan = builder.CreateFCmpORD(operation.getOperand(0),
                                            operation.getOperand(operation.isBinaryOp() ? 1 : 0));
  return in_corner_case(builder,
                        builder.CreateAnd(had_no_nan, builder.CreateFCmpUNO(result, result)),
                        ConstantFP::getNaN(result->getType(), /*Negative=*/true), result);
}

// Null for an instruction whose result is the same everywhere.
Value* as_on_a_gpu(Instruction& instruction) {
  if (is_min_or_max(instruction)) return with_ordered_zeros(cast<IntrinsicInst>(instruction));
  if (can_make_double_nan(instruction) && !is_x86(*instruction.getModule()))
    return with_negative_nan(instruction);
  if (!instruction.getType()->isIntegerTy()) return nullptr;
  if (isa<FPToSIInst, FPToUIInst>(instruction)) return clamped_cast(cast<CastInst>(instruction));
  if (instruction.isShift() && !isa<Constant>(instruction.getOperand(1)))
    return clamped_shift(cast<BinaryOperator>(instruction));
  return nullptr;
}

// Whether it computes with its operands, so that which NaN they hold makes no difference.
bool is_arithmetic(const Value& value) {
  if (const auto* call = dyn_cast<CallInst>(&value)) {
    const Function* callee = call->getCalledFunction();
    return callee != nullptr && callee->isDeclaration() && call->getType()->isFloatTy() &&
           callee->getIntrinsicID() != Intrinsic::copysign;
  }
  return isa<BinaryOperator, UnaryOperator>(value) && value.getType()->isFloatTy();
}

bool ignores_which_nan(const User& user) {
  const auto* intrinsic = dyn_cast<IntrinsicInst>(&user);
  return is_arithmetic(user) || isa<FCmpInst>(user) ||
         (intrinsic != nullptr && user.getType()->isIntegerTy());
}

// The results of arithmetic, and the choices that can only be among those.
SetVector<Instruction*> computed_floats(Function& function) {
  SetVector<Instruction*> computed;
  for (Instruction& instruction : instructions(function)) {
    if (is_arithmetic(instruction) ||
        (isa<PHINode, SelectInst>(instruction) && instruction.getType()->isFloatTy()))
      computed.insert(&instruction);
  }
  const auto may_be_data = [&](Value* operand) {
    const auto* constant = dyn_cast<ConstantFP>(operand);
    return operand->getType()->isFloatTy() && !computed.contains(dyn_cast<Instruction>(operand)) &&
           (constant == nullptr || constant->isNaN());
  };
  for (bool has_shrunk = true; has_shrunk;) {
    has_shrunk = false;
    for (Instruction* choice : std::vector(computed.begin(), computed.end())) {
      if (!is_arithmetic(*choice) && any_of(choice->operand_values(), may_be_data))
        has_shrunk = computed.remove(choice);
    }
  }
  return computed;
}

}  // namespace

void define_open_results(Function& function) {
  for (Instruction* instruction : all_of_kind(function)) {
    Value* defined = as_on_a_gpu(*instruction);
    if (defined == nullptr) continue;
    instruction->replaceAllUsesWith(defined);
    instruction->eraseFromParent();
  }
}

void use_the_gpus_nan(Function& function) {
  const SetVector<Instruction*> computed = computed_floats(function);
  Constant* nan =
      ConstantFP::get(function.getContext(), APFloat(APFloat::IEEEsingle(), APInt(32, 0x7fffffff)));
  for (Instruction* value : computed) {
    SmallSetVector<Instruction*, 4> users;
    for (User* user : value->users()) {
      if (!ignores_which_nan(*user) && !computed.contains(cast<Instruction>(user)))
        users.insert(cast<Instruction>(user));
    }
    for (Instruction* user : users) {
      BasicBlock* block = value->getParent();
      Builder builder(isa<PHINode>(user) ? block->getTerminator() : user);
      user->replaceUsesOfWith(
          value, builder.CreateSelect(builder.CreateFCmpUNO(value, value), nan, value));
    }
  }
}

}  // namespace cudasim::compiler
