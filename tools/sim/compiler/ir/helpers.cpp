#include "ir/helpers.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <array>
#include <filesystem>

#include "text.hpp"

namespace cudasim::compiler {
namespace {

bool mentions(const Value* value, const GlobalVariable& global) {
  const auto* expression = dyn_cast<ConstantExpr>(value);
  return value == &global ||
         (expression != nullptr && any_of(expression->operands(), [&](const Use& operand) {
            return mentions(operand, global);
          }));
}

void replace_in_operand(Use& use, GlobalVariable& global, function_ref<Value*()> make_value) {
  if (!mentions(use, global)) return;
  if (use == &global) return use.set(make_value());
  auto* user = cast<Instruction>(use.getUser());
  auto* phi = dyn_cast<PHINode>(user);
  Instruction* expanded = cast<ConstantExpr>(use)->getAsInstruction();
  expanded->insertBefore(phi != nullptr ? phi->getIncomingBlock(use)->getTerminator() : user);
  if (phi != nullptr) {
    phi->setIncomingValueForBlock(phi->getIncomingBlock(use), expanded);
  } else {
    use.set(expanded);
  }
  for (Use& operand : expanded->operands()) replace_in_operand(operand, global, make_value);
}

}  // namespace

std::vector<Function*> defined_functions(Module& module) {
  std::vector<Function*> functions;
  for (Function& function : module) {
    if (!function.isDeclaration()) functions.push_back(&function);
  }
  return functions;
}

StringRef callee_name(const Value& value) {
  const auto* call = dyn_cast<CallBase>(&value);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  return callee != nullptr ? callee->getName() : "";
}

StringRef without_intrinsic_affixes(StringRef name) {
  name.consume_front("llvm.");
  return name.split('.').first;
}

std::string plain_name(const DISubprogram& function) {
  const StringRef name = function.getName();
  // The name of an operator may have a < of its own.
  const bool is_a_sign = starts_with(name, "operator<");
  return (is_a_sign ? name : name.split('<').first).str();
}

bool is_library_code(const Function& function) {
  const DISubprogram* declared = function.getSubprogram();
  return declared == nullptr ||
         any_of(std::array{"/sim/include/", "/include/cub/", "/include/thrust/", "/include/c++/"},
                [&](const char* folder) { return declared->getFilename().contains(folder); });
}

std::uint64_t size_of(const Module& module, Type* type) {
  return module.getDataLayout().getTypeAllocSize(type);
}

CallInst* call_runtime(Builder& builder, StringRef name, ArrayRef<Value*> arguments, Type* result) {
  std::vector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  auto* type = FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type);
  cast<Function>(callee.getCallee())->addFnAttr(Attribute::NoUnwind);
  cast<Function>(callee.getCallee())->addFnAttr(Attribute::NonLazyBind);
  CallInst* call = builder.CreateCall(callee, arguments);
  call->addFnAttr(Attribute::NoMerge);  // or its return address would not tell its line
  return call;
}

Value* wait_for(Builder& builder, Wait wait, Value* mask, Value* value, Value* source) {
  const auto or_zero = [&](Value* word) { return word != nullptr ? word : builder.getInt32(0); };
  return call_runtime(builder, "cudasim_wait",
                      {builder.getInt32(static_cast<unsigned>(wait)), or_zero(mask), or_zero(value),
                       or_zero(source)},
                      builder.getInt32Ty());
}

std::optional<Wait> wait_made_by(const Instruction& instruction) {
  if (callee_name(instruction) != "cudasim_wait") return std::nullopt;
  const auto* kind = dyn_cast<ConstantInt>(instruction.getOperand(0));
  if (kind == nullptr) return std::nullopt;
  return static_cast<Wait>(kind->getZExtValue());
}

GlobalVariable* runtime_thread_variable(Module& module, StringRef name) {
  auto* variable = cast<GlobalVariable>(
      module.getOrInsertGlobal(name, PointerType::get(module.getContext(), 0)));
  variable->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
  return variable;
}

Value* offset_by(Builder& builder, Value* pointer, std::uint64_t bytes) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), pointer, bytes);
}

void begin_rare_branch(Builder& builder, Value* condition) {
  const DebugLoc place = builder.getCurrentDebugLocation();
  MDNode* rarely = MDBuilder(builder.getContext()).createBranchWeights(1, 1 << 20);
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(condition, &*builder.GetInsertPoint(), false, rarely));
  builder.SetCurrentDebugLocation(place);
}

Value* root_of(Value* pointer) { return getUnderlyingObject(pointer, 0); }

void replace_in(Function& function, GlobalVariable& global, function_ref<Value*()> make_value) {
  for (Instruction* instruction : all_of_kind(function)) {
    for (Use& use : instruction->operands()) replace_in_operand(use, global, make_value);
  }
}

void promote_locals(Function& function) {
  DominatorTree dominators(function);
  // Promoting a pointer can free the variable that it pointed to.
  for (;;) {
    std::vector<AllocaInst*> locals;
    for (Instruction& instruction : function.getEntryBlock()) {
      auto* local = dyn_cast<AllocaInst>(&instruction);
      if (local != nullptr && isAllocaPromotable(local)) locals.push_back(local);
    }
    if (locals.empty()) return;
    PromoteMemToReg(locals, dominators);
  }
}

std::string path_of(const DIFile& file) {
  return std::filesystem::absolute(file.getFilename().str()).lexically_normal();
}

void make_paths_absolute(Module& module) {
  DebugInfoFinder finder;
  finder.processModule(module);
  SetVector<DIFile*> files;
  for (const DICompileUnit* unit : finder.compile_units()) files.insert(unit->getFile());
  for (const DISubprogram* function : finder.subprograms()) files.insert(function->getFile());
  for (const DIScope* scope : finder.scopes()) files.insert(scope->getFile());
  files.remove(nullptr);
  for (DIFile* file : files)
    file->replaceOperandWith(0, MDString::get(module.getContext(), path_of(*file)));
}

std::string place_of(const DIFile* file, unsigned line) {
  return (file != nullptr ? file->getFilename().str() : "<unknown>") + ":" + std::to_string(line);
}

std::string place_of(const Instruction& instruction) {
  const DILocation* place = instruction.getDebugLoc();
  return place != nullptr ? place_of(place->getFile(), place->getLine()) : place_of(nullptr, 0);
}

}  // namespace cudasim::compiler
