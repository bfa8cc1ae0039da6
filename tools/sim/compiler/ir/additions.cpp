#include "ir/additions.hpp"

#include "text.hpp"

namespace cudasim::compiler {
namespace {

struct AddedCall {
  const char* prefix;
  Addition kind = Addition::check;
  bool has_own_branch = false;
};

constexpr AddedCall added_calls[] = {
    {"cudasim_index_out_of_bounds", Addition::check, true},
    {"cudasim_unset_local", Addition::check, true},
    {"cudasim_division_by_zero", Addition::corner_case, true},
    {"cudasim_nan", Addition::check, true},
    {"cudasim_bad_format"},
    {"cudasim_begin_copy"},
    {"cudasim_commit_copies"},
    {"cudasim_await_copies"},
    // Plain cudasim_load is no mere check: it may poll, and so park.
    {"cudasim_load_"},
    {"cudasim_store"}};

const AddedCall* added_call(const Instruction& instruction) {
  const StringRef name = callee_name(instruction);
  if (name.empty()) return nullptr;
  const auto* found =
      find_if(added_calls, [&](const AddedCall& call) { return starts_with(name, call.prefix); });
  return found != std::end(added_calls) ? found : nullptr;
}

const char* mark_for(Addition kind) {
  return kind == Addition::check ? "cudasim.check" : "cudasim.corner";
}

bool is_addition(Addition kind, const Instruction& instruction) {
  const AddedCall* call = added_call(instruction);
  return call != nullptr ? call->kind == kind : instruction.getMetadata(mark_for(kind)) != nullptr;
}

}  // namespace

void mark_as(Addition kind, Instruction& instruction) {
  instruction.setMetadata(mark_for(kind), MDNode::get(instruction.getContext(), {}));
}

void remove_additions(Function& function, Addition last_kind) {
  for (Instruction* instruction : all_of_kind(function)) {
    if (!is_check(*instruction) && !is_addition(last_kind, *instruction)) continue;
    if (auto* choice = dyn_cast<SelectInst>(instruction))
      choice->replaceAllUsesWith(choice->getFalseValue());
    instruction->eraseFromParent();
  }
}

bool is_check(const Instruction& instruction) { return is_addition(Addition::check, instruction); }

bool is_in_branch_of_its_own(const Instruction& instruction) {
  const AddedCall* call = added_call(instruction);
  return call != nullptr && call->has_own_branch;
}

}  // namespace cudasim::compiler
