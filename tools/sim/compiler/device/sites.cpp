#include "device/sites.hpp"

#include <llvm/IR/Operator.h>

#include "device/tensor_calls.hpp"

namespace cudasim::compiler {
namespace {

// Clang indexes tile[y][x] in two steps, of which the last is into one row.
std::uint64_t row_bytes_of(const MemoryAccess& access) {
  const auto* column = dyn_cast_or_null<GEPOperator>(access.pointer);
  const auto* row =
      column != nullptr ? dyn_cast<GEPOperator>(column->getPointerOperand()) : nullptr;
  const bool is_row = row != nullptr && column->getSourceElementType()->isArrayTy() &&
                      !row->getSourceElementType()->isStructTy();
  return is_row ? size_of(*access.instruction->getModule(), column->getSourceElementType()) : 0;
}

}  // namespace

Sites::Sites(const Routine& routine, Records& records)
    : records_(records),
      is_in_kernel_(routine.is_kernel()),
      stand_in_(records.store(records.word(0), true)) {}

Constant* Sites::add(const Instruction& instruction, const MemoryAccess& access,
                     const SiteFacts& facts) {
  Type* byte = Type::getInt8Ty(instruction.getContext());
  Constant* runtimes_own =
      Constant::getNullValue(ArrayType::get(byte, sizeof(CodeSite) - offsetof(CodeSite, window)));
  Constant* offset = records_.word(sites_.size() * sizeof(CodeSite));
  sites_.push_back(records_.record<CodeSite>(
      {records_.line(instruction.getDebugLoc()), records_.word(is_in_kernel_),
       records_.word(access.alignment), records_.word(access.is_volatile),
       records_.word(facts.wait),
       records_.word(static_cast<std::uint64_t>(matrix_access_of(instruction))),
       records_.word(row_bytes_of(access)), records_.word(facts.joined_bytes),
       records_.word(facts.combines_lanes),
       facts.region != nullptr ? facts.region : records_.null(), runtimes_own}));
  return ConstantExpr::getGetElementPtr(byte, stand_in_, offset);
}

Constant* Sites::add(const MemoryAccess& access, const SiteFacts& facts) {
  return add(*access.instruction, access, facts);
}

Constant* Sites::add(const Instruction& instruction, SiteFacts facts) {
  if (const auto wait = wait_made_by(instruction)) facts.wait = static_cast<std::uint64_t>(*wait);
  return add(instruction, {}, facts);
}

void Sites::write() {
  if (!sites_.empty()) {
    auto* type = ArrayType::get(sites_.front()->getType(), sites_.size());
    stand_in_->replaceAllUsesWith(records_.store(ConstantArray::get(type, sites_), true));
  }
  stand_in_->eraseFromParent();
}

bool leaves_the_routine(const CallInst& call) {
  const Function* callee = call.getCalledFunction();
  if (callee == nullptr) return !call.isInlineAsm();
  // The C library's mathematical functions neither fail nor wait.
  const bool is_mathematical = callee->isDeclaration() && call.getType()->isFloatingPointTy() &&
                               !callee->getName().contains("_Z");
  return !callee->isIntrinsic() && !is_thread_fact(call) && !is_mathematical;
}

void announce_call(CallInst& call, Constant* site) {
  Builder(&call).CreateStore(site, runtime_thread_variable(*call.getModule(), "cudasim_call_site"));
}

Constant* take_announcement(CallInst& call) {
  auto* note = cast<StoreInst>(call.getPrevNode());
  auto* site = cast<Constant>(note->getValueOperand());
  note->eraseFromParent();
  return site;
}

}  // namespace cudasim::compiler
