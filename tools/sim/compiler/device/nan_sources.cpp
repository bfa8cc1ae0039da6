#include "device/nan_sources.hpp"

#include "text.hpp"

namespace cudasim::compiler {
namespace {

// With {} for each operand. Empty for an instruction that gives a NaN only when it is given one.
std::string spelling_of(const Instruction& instruction) {
  if (!instruction.getType()->isFloatTy() && !instruction.getType()->isDoubleTy()) return "";
  for (const auto& [opcode, spelling] : {std::pair{Instruction::FAdd, "{} + {}"},
                                         {Instruction::FSub, "{} - {}"},
                                         {Instruction::FMul, "{} * {}"},
                                         {Instruction::FDiv, "{} / {}"},
                                         {Instruction::FRem, "fmod({}, {})"}}) {
    if (instruction.getOpcode() == opcode) return spelling;
  }
  StringRef name = without_intrinsic_affixes(callee_name(instruction));
  name.consume_back("f");
  if (name == "fma") return "{} * {} + {}";
  if (is_one_of(name, {"pow", "fmod", "remainder"})) return name.str() + "({}, {})";
  return is_one_of(name, {"sqrt", "log", "log2", "log10", "log1p", "sin", "cos", "tan", "asin",
                          "acos", "acosh", "atanh"})
             ? name.str() + "({})"
             : "";
}

// Adding or scaling by an ordinary constant cannot make one.
bool has_harmless_constant(const Instruction& instruction) {
  return isa<BinaryOperator>(instruction) && instruction.getOpcode() != Instruction::FRem &&
         any_of(instruction.operand_values(), [](const Value* operand) {
           const auto* constant = dyn_cast<ConstantFP>(operand);
           return constant != nullptr && constant->getValueAPF().isFiniteNonZero();
         });
}

}  // namespace

void watch_for_nans(Function& function, Records& records) {
  for (Instruction* operation : all_of_kind(function)) {
    const std::string spelling = spelling_of(*operation);
    if (spelling.empty() || has_harmless_constant(*operation)) continue;
    Builder builder(operation->getNextNode());
    builder.SetCurrentDebugLocation(operation->getDebugLoc());
    begin_rare_branch(builder, builder.CreateFCmpUNO(operation, operation));
    const auto operand = [&](unsigned index) -> Value* {
      const bool exists = index < operation->getNumOperands() &&
                          operation->getOperand(index)->getType()->isFloatingPointTy();
      return exists ? builder.CreateFPExt(operation->getOperand(index), builder.getDoubleTy())
                    : ConstantFP::get(builder.getDoubleTy(), 0);
    };
    call_runtime(builder, "cudasim_nan",
                 {records.line(operation->getDebugLoc()), records.text(spelling), operand(0),
                  operand(1), operand(2)});
  }
}

}  // namespace cudasim::compiler
