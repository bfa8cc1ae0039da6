// This computer's processor, as LLVM's optimiser and code generator see it.
#pragma once

#include <memory>
#include <string>

#include "ir/helpers.hpp"

namespace llvm {
class TargetMachine;
}

namespace cudasim::compiler {

class Machine {
 public:
  explicit Machine(const std::string& triple);
  ~Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // Makes a module that was compiled for a GPU one for this processor.
  void adopt(Module& module) const;

  // Lets a function use this processor's wider vectors, if it has them.
  static void use_wide_vectors(Function& function);

  // `passes` is in the notation of LLVM's opt. They skip functions that are left plain.
  void run(Module& module, const char* passes) const;
  static void leave_plain(Function& function);

  void write_object(Module& module, const std::string& path) const;

 private:
  std::unique_ptr<TargetMachine> target_;
};

bool is_x86(const Module& module);

std::unique_ptr<Module> read_bitcode(const std::string& bitcode, LLVMContext& context);

}  // namespace cudasim::compiler
