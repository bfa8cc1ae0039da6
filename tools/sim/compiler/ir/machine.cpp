#include "ir/machine.hpp"

#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace cudasim::compiler {
namespace {

// LLVM's C interface is the same in all its versions, and far quicker to compile.
LLVMTargetMachineRef handle_of(TargetMachine& machine) {
  return reinterpret_cast<LLVMTargetMachineRef>(&machine);
}

// From LLVM 18, a plain "instcombine" aborts if a second round would still change something.
std::string spelt_for_this_llvm(std::string passes) {
  if constexpr (LLVM_VERSION_MAJOR >= 18) {
    const std::string name = "instcombine";
    for (auto at = passes.find(name); at != std::string::npos; at = passes.find(name, at + 1))
      passes.insert(at + name.size(), "<no-verify-fixpoint>");
  }
  return passes;
}

// The vectoriser remarks on every loop that it is told to take and cannot.
void show_only_errors(LLVMDiagnosticInfoRef message, void* /*context*/) {
  if (LLVMGetDiagInfoSeverity(message) == LLVMDSError)
    report_fatal_error(LLVMGetDiagInfoDescription(message), false);
}

}  // namespace

Machine::Machine(const std::string& triple) {
  constexpr std::array options{
      "cudasim-compile",
      // Strength reduction takes a quarter of the code generator's time, and gains next to nothing.
      "-disable-lsr",
      // Optimised code has no variables to describe, and this way of tracking them is slow even so.
      "-experimental-debug-variable-locations=false",
      // In a loop that is declared parallel, this would move a thread's load past its own store.
      "-enable-interleaved-mem-accesses=false"};
  LLVMParseCommandLineOptions(options.size(), options.data(), nullptr);
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  InitializeNativeTargetAsmParser();
  LLVMTargetRef target = nullptr;
  char* problem = nullptr;
  if (LLVMGetTargetFromTriple(triple.c_str(), &target, &problem) != 0)
    throw std::runtime_error(problem);
  target_.reset(reinterpret_cast<TargetMachine*>(LLVMCreateTargetMachine(
      target, triple.c_str(), "", "", LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelDefault)));
  target_->Options.UseInitArray = true;
  // They keep functions apart, or libbacktrace loses the lines of one that touches an inline
  // function which two files share.
  target_->Options.FunctionSections = true;
}

Machine::~Machine() = default;

void Machine::adopt(Module& module) const {
  module.setTargetTriple(target_->getTargetTriple().str());
  module.setDataLayout(target_->createDataLayout());
  for (Function& function : module) {
    if (function.isIntrinsic()) continue;
    for (const char* name : {"target-cpu", "target-features", "frame-pointer"})
      function.removeFnAttr(name);
    // A loop that never ends is a mistake to report, and must not be optimised away.
    for (const auto kind : {Attribute::Convergent, Attribute::NoInline, Attribute::MustProgress})
      function.removeFnAttr(kind);
    function.setUWTableKind(UWTableKind::Async);
    function.addFnAttr("probe-stack", "inline-asm");
    for (Instruction& instruction : instructions(function)) {
      instruction.setMetadata(LLVMContext::MD_loop, nullptr);
      if (auto* call = dyn_cast<CallBase>(&instruction)) call->removeFnAttr(Attribute::Convergent);
    }
  }
}

void Machine::use_wide_vectors([[maybe_unused]] Function& function) {
#if defined(__x86_64__)
  if (is_x86(*function.getParent()) && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))
    function.addFnAttr("target-cpu", "x86-64-v3");
#endif
}

void Machine::run(Module& module, const char* passes) const {
  LLVMContextSetDiagnosticHandler(wrap(&module.getContext()), show_only_errors, nullptr);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = LLVMRunPasses(wrap(&module), spelt_for_this_llvm(passes).c_str(),
                                     handle_of(*target_), options);
  LLVMDisposePassBuilderOptions(options);
  if (error != nullptr) throw std::logic_error(LLVMGetErrorMessage(error));
}

void Machine::leave_plain(Function& function) {
  function.removeFnAttr(Attribute::AlwaysInline);
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr(Attribute::NoInline);
}

void Machine::write_object(Module& module, const std::string& path) const {
  if (std::getenv("CUDASIM_SHOW_IR") != nullptr) module.print(errs(), nullptr);  // for maintainers
  if (verifyModule(module, &errs()))
    throw std::logic_error("the simulator's compiler has made a mistake");
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): LLVM 15 wants a char*
  std::string name = path;
  char* problem = nullptr;
  if (LLVMTargetMachineEmitToFile(handle_of(*target_), wrap(&module), name.data(), LLVMObjectFile,
                                  &problem) != 0)
    throw std::runtime_error(path + ": " + problem);
}

bool is_x86(const Module& module) { return Triple(module.getTargetTriple()).isX86(); }

std::unique_ptr<Module> read_bitcode(const std::string& bitcode, LLVMContext& context) {
  Expected<std::unique_ptr<Module>> module = parseBitcodeFile({bitcode, "program"}, context);
  if (!module)
    throw std::runtime_error("cannot read Clang's output: " + toString(module.takeError()));
#if LLVM_VERSION_MAJOR >= 19
  (*module)->setIsNewDbgInfoFormat(false);  // the passes look for calls of llvm.dbg.declare
#endif
  return std::move(*module);
}

}  // namespace cudasim::compiler
