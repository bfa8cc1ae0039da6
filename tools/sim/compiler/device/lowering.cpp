#include "device/lowering.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <optional>

#include "device/checked.hpp"
#include "device/debugger.hpp"
#include "device/formats.hpp"
#include "device/gpu_arithmetic.hpp"
#include "device/indirect_calls.hpp"
#include "device/ordering.hpp"
#include "device/rules.hpp"
#include "device/stack_frames.hpp"
#include "device/tensor_calls.hpp"
#include "device/thread_loops.hpp"
#include "device/unchecked.hpp"
#include "device/unset_locals.hpp"
#include "device/warp_loops.hpp"
#include "device/written_pointers.hpp"
#include "ir/accesses.hpp"
#include "ir/additions.hpp"
#include "ir/inlining.hpp"
#include "model/costs.hpp"
#include "ptx/inline_ptx.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

// A function that has grown past this is called, and a wait inside it parks its thread.
constexpr unsigned most_instructions_to_inline = 50'000;

// The core of -O2.
constexpr const char* scalar_passes =
    "function(early-cse<memssa>,instcombine,simplifycfg,loop-mssa(loop-rotate,licm),"
    "loop-mssa(simple-loop-unswitch<nontrivial>),simplifycfg,instcombine,"
    "loop(indvars,loop-deletion,loop-unroll-full),sroa,gvn,instcombine,loop-mssa(licm),adce,"
    "simplifycfg,loop-simplify)";
constexpr const char* vector_passes =
    "function(loop-vectorize,instcombine,simplifycfg,slp-vectorizer,loop-mssa(licm),instsimplify)";

void use_runtime_calls(Module& module) {
  if (Function* handler = module.getFunction("__ubsan_handle_out_of_bounds"))
    handler->setName("cudasim_index_out_of_bounds");
  Function* barrier = module.getFunction("llvm.nvvm.barrier0");
  if (barrier == nullptr) return;
  for (User* user : to_vector(barrier->users())) {
    Builder builder(cast<Instruction>(user));
    wait_for(builder, Wait::barrier);
    cast<Instruction>(user)->eraseFromParent();
  }
  barrier->eraseFromParent();
}

// A __host__ __device__ function has the same name on both sides. Only a function that another
// file may call stays exported.
void keep_apart_from_host(Module& device, const Module& host, const DeviceProgram& program) {
  for (Function& function : device) {
    if (!function.isDeclaration() && (function.isWeakForLinker() || program.is_kernel(function))) {
      function.setComdat(nullptr);
      function.setLinkage(program.is_kernel(function) ? GlobalValue::ExternalLinkage
                                                      : GlobalValue::InternalLinkage);
    }
    const bool is_shared_name =
        !function.isDeclaration() && host.getNamedValue(function.getName()) != nullptr;
    if (starts_with(function.getName(), "_Z") || is_shared_name)
      function.setName(function.getName() + ".device");
  }
  for (GlobalVariable& table : device.globals()) {
    // A class's table of virtual functions may be in the one file that defines the first of them.
    if (starts_with(table.getName(), "_ZT") && table.hasExternalLinkage()) {
      table.setName(table.getName() + ".device");
      continue;
    }
    if (table.isDeclaration() || program.variables.count(&table) != 0 ||
        starts_with(table.getName(), "llvm."))
      continue;
    table.setComdat(nullptr);
    if (!table.hasLocalLinkage()) table.setLinkage(GlobalValue::InternalLinkage);
    if (table.hasName()) table.setName(table.getName() + ".device");
  }
}

struct KernelVersions {
  std::string mangled_name;
  std::string name;
  std::uint64_t thread_limit;
  std::uint64_t least_blocks;
  std::vector<GlobalVariable*> shared;
  ArgumentLayout layout;
  Routine checked;
  std::optional<Routine> unchecked;
};

class Lowering {
 public:
  Lowering(Module& module, DeviceProgram& program, const Machine& machine,
           const CodeOptions& options)
      : module_(module),
        program_(program),
        machine_(machine),
        options_(options),
        variables_(module, program, records_) {}

  DeviceExports run(const Module& host) {
    std::vector<std::string> mangled_names;
    mangled_names.reserve(program_.kernels.size());
    for (const DeclaredKernel& kernel : program_.kernels)
      mangled_names.push_back(kernel.function->getName().str());
    keep_apart_from_host(module_, host, program_);
    flatten();
    if (!options_.is_for_debugger) drop_variable_descriptions();
    make_routines(mangled_names);
    if (options_.counts_work) name_emulations_by_type(module_);
    if (!options_.is_for_debugger) {
      stripNonLineTableDebugInfo(module_);
      machine_.run(module_, "function(sroa)");
    }
    for (Function* function : defined_functions(module_))
      settle_matrix_spaces(*function, variables_);
    mark_blind_atomics(module_);
    for (const Routine& function : functions_) finish_function(function);
    for (KernelVersions& kernel : kernels_) export_kernel(kernel);
    export_variables();
    if (options_.has_unchecked_code) optimise();
    return exports_;
  }

 private:
  void flatten() {
    use_runtime_calls(module_);
    check_unset_locals(module_, records_);
    check_formats(module_, records_);
    for (Function* function : defined_functions(module_)) {
      expose_struct_arguments(*function);
      check_divisions(*function);
      define_open_results(*function);
    }
    const auto is_wanted = [](const Function& callee) {
      return callee.getInstructionCount() <= most_instructions_to_inline;
    };
    inline_calls(module_, is_wanted, [&](Function& function) {
      if (!options_.is_for_debugger) promote_locals(function);
    });
    drop_unused_functions(module_);
    count_stack_frames(module_, machine_);
  }

  void drop_variable_descriptions() {
    for (Function* function : defined_functions(module_)) {
      for (Instruction* description : all_of_kind<DbgInfoIntrinsic>(*function))
        description->eraseFromParent();
    }
  }

  void make_routines(const std::vector<std::string>& mangled_names) {
    for (Function* function : defined_functions(module_)) {
      if (options_.is_for_debugger || !program_.is_kernel(*function))
        functions_.push_back(make_function_routine(*function));
    }
    for (std::size_t i = 0; i < program_.kernels.size(); ++i) {
      Function* source = program_.kernels[i].function;
      KernelVersions kernel{mangled_names[i],
                            source->getSubprogram()->getName().str(),
                            program_.kernels[i].thread_limit,
                            program_.kernels[i].least_blocks,
                            shared_variables_of(*source, program_),
                            {},
                            {},
                            {}};
      if (options_.has_unchecked_code) {
        ValueToValueMapTy unused;
        Function* copy = CloneFunction(source, unused);
        remove_additions(*copy, Addition::check);
        keep_lanes_in_step(*copy, variables_);
        ArgumentLayout the_same;
        kernel.unchecked = make_kernel_routine(*copy, the_same);
        supply_position(*kernel.unchecked);
      }
      if (options_.is_for_debugger) source->setLinkage(GlobalValue::InternalLinkage);
      kernel.checked = make_kernel_routine(
          options_.is_for_debugger ? *add_caller(*source) : *source, kernel.layout);
      supply_position(kernel.checked);
      keep_copies_whole(kernel.checked);
      kernels_.push_back(std::move(kernel));
    }
    for (const Routine& function : functions_) {
      supply_position(function);
      keep_copies_whole(function);
    }
  }

  std::vector<GlobalVariable*> place_shared(const Routine& routine) {
    Builder entry = routine.at_entry();
    return variables_.place_shared(*routine.function, entry, routine.block);
  }

  WorkPlan work_of(const Routine& routine, const ArgumentLayout& layout) {
    return options_.counts_work ? plan_work(routine, layout, variables_, machine_, records_)
                                : WorkPlan();
  }

  void finish_function(const Routine& function) {
    const WorkPlan work = work_of(function, {});
    expand_tensor_calls(*function.function);
    use_the_gpus_nan(*function.function);
    add_checks(function, variables_, options_, work, records_);
    // Any kernel of any file may call it, so its shared variables are placed at the start.
    for (GlobalVariable* shared : place_shared(function)) export_record_of(shared);
    bind_to_running_thread(function);
    mark_as_device_code(*function.function);
  }

  Constant* checked_code(const Routine& routine, const WorkPlan& work) {
    expand_tensor_calls(*routine.function);
    use_the_gpus_nan(*routine.function);
    add_checks(routine, variables_, options_, work, records_);
    place_shared(routine);
    return loop_over_threads(routine, {!options_.is_for_debugger, true}, records_);
  }

  Constant* unchecked_code(const Routine& routine, ArgumentLayout& layout) {
    expand_tensor_calls(*routine.function);
    unroll_warp_loops(*routine.function);
    use_the_gpus_nan(*routine.function);
    prepare_unchecked(routine, variables_, layout, records_);
    place_shared(routine);
    Machine::use_wide_vectors(*routine.function);
    return loop_over_threads(routine, {true, false}, records_);
  }

  void export_kernel(KernelVersions& kernel) {
    const Ordering ordering = ordering_of(kernel.checked, functions_);
    find_written_pointers(kernel.checked, kernel.layout);
    const WorkPlan work = work_of(kernel.checked, kernel.layout);
    Constant* checked = checked_code(kernel.checked, work);
    Constant* unchecked = kernel.unchecked ? unchecked_code(*kernel.unchecked, kernel.layout)
                                           : Constant::getNullValue(checked->getType());
    std::vector<Constant*> parameters, pointers, shared;
    for (const Parameter& parameter : kernel.layout.parameters)
      parameters.push_back(records_.record<Parameter>({records_.word(parameter.offset),
                                                       records_.word(parameter.bytes),
                                                       records_.word(parameter.packed_offset)}));
    for (const PointerInArguments& pointer : kernel.layout.pointers) {
      pointers.push_back(records_.record<PointerParameter>(
          {records_.word(pointer.offset), records_.word(pointer.element_bytes),
           records_.word(pointer.alignment), records_.word(pointer.is_member),
           records_.word(pointer.may_be_written), records_.word(pointer.is_to_integers)}));
    }
    for (GlobalVariable* variable : kernel.shared) shared.push_back(variables_.record_of(variable));
    if (options_.is_for_debugger && debugger_view_ == records_.null())
      debugger_view_ = add_debugger_view(module_);
    Constant* record = records_.record<Kernel>(
        {records_.text(kernel.name), records_.text(kernel.mangled_name), checked, unchecked,
         records_.table(parameters), records_.table(pointers), records_.word(kernel.layout.bytes),
         records_.table(shared), records_.word(variables_.static_shared_bytes(kernel.shared)),
         records_.word(kernel.thread_limit), records_.word(kernel.least_blocks),
         records_.word(work.registers), records_.word(ordering.is_serial),
         records_.word(ordering.affects_results), debugger_view_});
    exports_.kernel_records[kernel.mangled_name] = export_for_now(*records_.store(record));
  }

  std::string export_for_now(GlobalValue& value) {
    if (!value.hasName()) value.setName("cudasim.record");
    if (value.hasLocalLinkage()) {
      value.setLinkage(GlobalValue::ExternalLinkage);
      exports_.private_names.push_back(value.getName().str());
    }
    return value.getName().str();
  }

  void export_record_of(GlobalVariable* variable) {
    exports_.variable_records.push_back(
        export_for_now(*cast<GlobalValue>(variables_.record_of(variable))));
  }

  void export_variables() {
    for (const auto& [variable, space] : program_.variables) {
      if (space >= VariableSpace::shared) continue;
      export_record_of(variable);
      exports_.variables.push_back(export_for_now(*variable));
    }
  }

  // Checked code is not optimised: it spends its time in the runtime.
  void optimise() {
    std::vector<Function*> others = defined_functions(module_);
    for (const KernelVersions& kernel : kernels_)
      others.erase(find(others, kernel.unchecked->function));
    for (Function* function : others) Machine::leave_plain(*function);
    machine_.run(module_, scalar_passes);
    for (const KernelVersions& kernel : kernels_)
      drop_hints_unless_parallel(*kernel.unchecked->function);
    machine_.run(module_, vector_passes);
    for (const KernelVersions& kernel : kernels_) skip_empty_masks(*kernel.unchecked->function);
    for (Function* function : others) function->removeFnAttr(Attribute::OptimizeNone);
  }

  Module& module_;
  DeviceProgram& program_;
  const Machine& machine_;
  const CodeOptions& options_;
  Records records_{module_};
  DeviceVariables variables_;
  std::vector<Routine> functions_;
  std::vector<KernelVersions> kernels_;
  Constant* debugger_view_ = records_.null();
  DeviceExports exports_;
};

}  // namespace

DeviceExports lower_device_code(Module& device, const Module& host, const Machine& machine,
                                const CodeOptions& options) {
  DeviceProgram program = read_device_program(device);
  check_device_rules(device, program, options);
  translate_inline_ptx(device, options.card->architecture);
  drop_unused_constants(device, program);
  machine.adopt(device);
  return Lowering(device, program, machine, options).run(host);
}

}  // namespace cudasim::compiler
