// Small things that all passes do with LLVM's IR, and the differences between its versions.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <string>
#include <vector>

#include "cudasim/device_calls.h"

namespace cudasim::compiler {

using namespace llvm;  // NOLINT(google-build-using-namespace): the passes are written in its terms
using Builder = IRBuilder<>;

// A copy, so that the caller may change the function on its way through.
template <typename Kind = Instruction>
std::vector<Kind*> all_of_kind(Function& function) {
  std::vector<Kind*> found;
  for (Instruction& instruction : instructions(function)) {
    if (auto* wanted = dyn_cast<Kind>(&instruction)) found.push_back(wanted);
  }
  return found;
}

std::vector<Function*> defined_functions(Module& module);

// Empty for anything but a direct call.
StringRef callee_name(const Value& value);

// "sqrt" for llvm.sqrt.f32. Any other name stays as it is.
StringRef without_intrinsic_affixes(StringRef name);

// As the source has it, without template arguments.
std::string plain_name(const DISubprogram& function);

// Whether it is in the simulator's headers, in Thrust's or CUB's, or in the standard library's.
bool is_library_code(const Function& function);

std::uint64_t size_of(const Module& module, Type* type);

// Calls a function of the runtime's, which never throws, and declares it if need be.
CallInst* call_runtime(Builder& builder, StringRef name, ArrayRef<Value*> arguments,
                       Type* result = nullptr);

// Gives the wait's result. Where a wait has no use for them, the last three may be null.
Value* wait_for(Builder& builder, Wait wait, Value* mask = nullptr, Value* value = nullptr,
                Value* source = nullptr);

// Nothing for what is no wait, or one whose kind only a run can tell.
std::optional<Wait> wait_made_by(const Instruction& instruction);

// One of the runtime's variables, of which each processor thread has its own.
GlobalVariable* runtime_thread_variable(Module& module, StringRef name);

Value* offset_by(Builder& builder, Value* pointer, std::uint64_t bytes);

// Splits the block at the builder, which is left inside the new branch.
void begin_rare_branch(Builder& builder, Value* condition);

// The object that a pointer was made from, through any number of offsets.
Value* root_of(Value* pointer);

// Gives a function's uses of a global, even those inside constant expressions, another value.
void replace_in(Function& function, GlobalVariable& global, function_ref<Value*()> make_value);

// Turns local variables whose addresses are not needed into values.
void promote_locals(Function& function);

// Absolute, as the runtime reports it.
std::string path_of(const DIFile& file);
void make_paths_absolute(Module& module);

// "file:line", with the file as the command line or an #include named it.
std::string place_of(const DIFile* file, unsigned line);
std::string place_of(const Instruction& instruction);

}  // namespace cudasim::compiler
