#include "model/costs.hpp"

#include <llvm/IR/DebugInfo.h>

#include <array>

#include "device/tensor_calls.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

// The average of what an H100 executes for ordinary arguments, with nvcc 13.0, as Nsight Compute
// counts it in tests/sim/counters/recorded/maths_functions.cu. A function that is not here is taken
// to cost as much as a logarithm.
struct MathsCost {
  const char* name;
  double instructions, flops, special_instructions;
  double instructions_for_double, flops_for_double;
};
constexpr MathsCost maths_costs[] = {
    {"log", 27, 24, 0, 83, 44},       {"div", 10, 10, 1, 16, 17},
    {"reciprocal", 10, 5, 1, 11, 10}, {"sqrt", 10, 6, 1, 18, 13},
    {"rsqrt", 4, 0, 1, 14, 8},        {"cbrt", 16, 10, 2, 43, 17},
    {"exp", 10, 10, 1, 48, 29},       {"exp2", 4, 0, 1, 47, 28},
    {"exp10", 10, 10, 1, 54, 32},     {"expm1", 29, 20, 2, 64, 34},
    {"pow", 87, 61, 4, 194, 122},     {"log2", 29, 26, 0, 89, 47},
    {"log10", 28, 25, 0, 89, 47},     {"log1p", 27, 26, 0, 135, 43.7},
    {"hypot", 25, 14, 1, 44, 17},     {"sin", 27, 17.5, 1, 44, 23.5},
    {"cos", 28, 18.4, 1, 45, 24.4},   {"tan", 24, 21, 2, 84, 46.9},
    {"sinpi", 24, 21.4, 3, 37, 21.8}, {"cospi", 24, 21.6, 2, 41, 22.2},
    {"asin", 25, 21.9, 1, 60, 35.6},  {"acos", 26, 23.6, 1, 65, 35.7},
    {"atan", 19, 19.3, 1, 82, 46},    {"atan2", 45, 29.3, 2, 107, 63},
    {"sinh", 25, 19.7, 3, 117, 41.3}, {"cosh", 16, 11, 3, 60, 38},
    {"tanh", 17, 13.4, 2, 102, 34.4}, {"erf", 29, 15.7, 1, 123, 79},
    {"erfc", 48, 53, 4, 159, 112},    {"normcdf", 64, 61, 4, 179, 119},
    {"__exp", 5, 1, 1, 0, 0},         {"__exp10", 5, 1, 1, 0, 0},
    {"__log", 5, 1, 1, 0, 0},         {"__log2", 4, 0, 1, 0, 0},
    {"__log10", 5, 1, 1, 0, 0},       {"__sin", 2, 1, 1, 0, 0},
    {"__cos", 2, 1, 1, 0, 0},         {"__tan", 8, 2, 3, 0, 0},
    {"__pow", 9, 1, 2, 0, 0},         {"__fdivide", 5, 1, 1, 0, 0}};

Effort plain_effort(double instructions) { return {instructions}; }

Effort integer_effort(double instructions) { return {instructions, instructions}; }

Effort real_effort(bool is_double, double flops) {
  Effort effort = plain_effort(1);
  effort.flops = flops;
  if (is_double) effort.double_instructions = 1, effort.double_flops = flops;
  return effort;
}

Effort special_effort() { return {1, 0, 1}; }

// As in llvm.sqrt.f32, sqrtf or sqrt.
const MathsCost* maths_cost_of(StringRef name) {
  name = without_intrinsic_affixes(name);
  const auto* found = find_if(maths_costs, [&](const MathsCost& cost) {
    return name == cost.name || name == std::string(cost.name) + "f";
  });
  return found != std::end(maths_costs) ? found : nullptr;
}

Effort maths_effort(const MathsCost& cost, bool is_double) {
  Effort effort = plain_effort(is_double ? cost.instructions_for_double : cost.instructions);
  effort.special_instructions = cost.special_instructions;
  effort.flops = is_double ? cost.flops_for_double : cost.flops;
  if (is_double) effort.double_flops = effort.flops, effort.double_instructions = effort.flops / 2;
  return effort;
}

bool is_reciprocal(const Instruction& division) {
  const auto* dividend = dyn_cast<ConstantFP>(division.getOperand(0));
  return dividend != nullptr && (dividend->isExactlyValue(1) || dividend->isExactlyValue(-1));
}

bool is_sum(const Value& value) {
  const auto* sum = dyn_cast<BinaryOperator>(&value);
  return sum != nullptr &&
         is_contained({Instruction::FAdd, Instruction::FSub, Instruction::Add}, sum->getOpcode());
}

bool is_product(const Value& value) {
  const auto* product = dyn_cast<BinaryOperator>(&value);
  return product != nullptr && is_contained({Instruction::FMul, Instruction::Mul, Instruction::Shl},
                                            product->getOpcode());
}

// A sum takes in one product that nothing else needs, as a multiply-add.
bool is_fused(const Value& product) {
  if (!is_product(product) || !product.hasOneUse() || !is_sum(*product.user_back())) return false;
  const Value& first = *cast<User>(product.user_back())->getOperand(0);
  return &first == &product || !is_fused(first);
}

Effort effort_of_call(const CallInst& call) {
  const StringRef name = callee_name(call);
  const bool is_double = call.getType()->isDoubleTy();
  const auto is_intrinsic = [&](std::initializer_list<Intrinsic::ID> ids) {
    return is_contained(ids, call.getIntrinsicID());
  };
  if (is_intrinsic({Intrinsic::fma, Intrinsic::fmuladd})) return real_effort(is_double, 2);
  if (is_intrinsic({Intrinsic::fabs}) || (isa<IntrinsicInst>(call) && call.getType()->isVoidTy()))
    return {};
  if (is_intrinsic({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat, Intrinsic::floor, Intrinsic::ceil,
                    Intrinsic::trunc, Intrinsic::rint, Intrinsic::round, Intrinsic::ctpop}))
    return special_effort();
  if (const MathsCost* cost = maths_cost_of(name)) return maths_effort(*cost, is_double);
  const bool is_from_c_library =
      !name.empty() && !isa<IntrinsicInst>(call) && !starts_with(name, "_Z");
  if (is_from_c_library && call.getType()->isFloatingPointTy())
    return maths_effort(maths_costs[0], is_double);
  return isa<IntrinsicInst>(call) ? integer_effort(1) : plain_effort(1);
}

// There is no instruction for it: it goes by way of a reciprocal.
Effort effort_of_division(const Instruction& division, double words) {
  if (isa<Constant>(division.getOperand(1))) return integer_effort(2 * words);
  Effort effort = integer_effort(words > 1 ? 30 : 20);
  effort.special_instructions = 3;
  return effort;
}

bool holds_emulations(StringRef file) {
  constexpr std::array headers{"/cudasim/narrow_",
                               "/cudasim/float_intrinsics.h",
                               "/cudasim/device_math.h",
                               "/cudasim/integer_intrinsics.h",
                               "/cudasim/warp_functions.h",
                               "/cudasim/atomic_functions.h",
                               "/cudasim/texture_functions.h",
                               "/sim/include/mma.h"};
  return any_of(headers, [&](const char* header) { return file.contains(header); });
}

constexpr const char* of_doubles = "<double>";
constexpr const char* of_pairs = "<pair>";

// A mangled name ends in the types of the parameters.
const char* type_suffix_of(const DISubprogram& function) {
  const StringRef mangled = function.getLinkageName();
  if (mangled.contains("half2") || mangled.contains("bfloat162")) return of_pairs;
  return ends_with(mangled, "d") && maths_cost_of(plain_name(function)) != nullptr ? of_doubles
                                                                                   : "";
}

}  // namespace

Effort effort_of(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallInst>(&instruction)) return effort_of_call(*call);
  const Type* type = instruction.getNumOperands() > 0 && isa<CmpInst>(instruction)
                         ? instruction.getOperand(0)->getType()
                         : instruction.getType();
  const double words = type->isPointerTy() || type->getPrimitiveSizeInBits() > 32 ? 2 : 1;
  if (instruction.isIntDivRem()) return effort_of_division(instruction, words);
  switch (instruction.getOpcode()) {
    case Instruction::FMul:
      if (!is_fused(instruction)) return real_effort(type->isDoubleTy(), 1);
      return {0, 0, 0, 0, 0, 1, type->isDoubleTy() ? 1.0 : 0.0};
    case Instruction::FAdd:
    case Instruction::FSub:
      return real_effort(type->isDoubleTy(), 1);
    case Instruction::FDiv:
    case Instruction::FRem:
      return maths_effort(*maths_cost_of(is_reciprocal(instruction) ? "reciprocal" : "div"),
                          type->isDoubleTy());
    case Instruction::SIToFP:
    case Instruction::UIToFP:
    case Instruction::FPExt:
    case Instruction::FPTrunc:
      return special_effort();
    case Instruction::Br:
      return plain_effort(cast<BranchInst>(instruction).isConditional() ? 1 : 0);
    case Instruction::Switch:
    case Instruction::Ret:
      return plain_effort(1);
    case Instruction::Mul:
      return plain_effort(is_fused(instruction) ? words - 1 : 2 * words - 1);
    default:
      break;
  }
  // A comparison takes in the logic that joins it to the one before.
  const bool is_logic = type->isIntegerTy(1) && !isa<CmpInst>(instruction);
  if (is_logic || is_fused(instruction)) return {};
  return isa<BinaryOperator, CmpInst, SelectInst>(instruction) ? integer_effort(words) : Effort{};
}

double cycles_of(const Instruction& instruction, const Effort& effort) {
  constexpr double after_arithmetic = 4, after_special = 16, after_meeting = 24;
  if (callee_name(instruction) == "cudasim_wait" || is_product_on_registers(instruction))
    return after_meeting;
  return after_arithmetic * effort.instructions + after_special * effort.special_instructions;
}

const DILocation* emulation_around(const Instruction& instruction) {
  const DILocation* outermost = nullptr;
  for (const DILocation* place = instruction.getDebugLoc(); place != nullptr;
       place = place->getInlinedAt()) {
    if (holds_emulations(place->getFilename())) outermost = place;
  }
  return outermost;
}

void name_emulations_by_type(Module& module) {
  constexpr unsigned name_operand = 2;
  DebugInfoFinder found;
  found.processModule(module);
  for (DISubprogram* function : found.subprograms()) {
    if (!function->isDistinct() || !holds_emulations(function->getFilename())) continue;
    const std::string name = (function->getName() + type_suffix_of(*function)).str();
    function->replaceOperandWith(name_operand, MDString::get(module.getContext(), name));
  }
}

Effort effort_of_emulated(const DISubprogram& function) {
  const std::string plain = plain_name(function);
  const StringRef name = plain;
  if (const MathsCost* cost = maths_cost_of(name))
    return maths_effort(*cost, ends_with(function.getName(), of_doubles));
  const auto is = [&](std::initializer_list<const char*> prefixes) {
    return any_of(prefixes, [&](const char* prefix) { return starts_with(name, prefix); });
  };
  // Copying a half, or looking at its bits, is free.
  if (is({"__half", "__nv_bfloat16", "operator="}) && !name.contains('2')) return {};
  if (name.contains("_as_")) return {};
  const double pair = ends_with(function.getName(), of_pairs) ? 2 : 1;
  if (is({"__hfma", "__fma"})) return real_effort(starts_with(name, "__fma_"), 2 * pair);
  if (is({"__hadd", "__hsub", "__hmul", "operator+", "operator-", "operator*", "__fadd", "__fsub",
          "__fmul"}))
    return real_effort(false, pair);
  return is({"__dadd", "__dsub", "__dmul"}) ? real_effort(true, 1) : plain_effort(1);
}

}  // namespace cudasim::compiler
