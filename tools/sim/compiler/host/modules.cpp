#include "host/modules.hpp"

#include <llvm/Support/Regex.h>

#include "cudasim/module_abi.h"
#include "ir/records.hpp"
#include "refusal.hpp"

namespace cudasim::compiler {

std::vector<std::string> answer_name_queries(Module& device) {
  std::vector<std::string> symbols;
  while (GlobalVariable* query =
             device.getGlobalVariable(name_query_prefix + std::to_string(symbols.size()))) {
    Value* target = query->getInitializer()->stripPointerCasts();
    symbols.push_back(target->getName().str());
    query->replaceAllUsesWith(UndefValue::get(query->getType()));
    query->eraseFromParent();
    if (auto* named = dyn_cast<GlobalValue>(target)) named->removeDeadConstantUsers();
  }
  return symbols;
}

void list_module_contents(Module& host, const DeviceExports& exports, const Card& card) {
  Records records(host);
  const auto address_of = [&](StringRef name) {
    return host.getOrInsertGlobal(name, Type::getInt8Ty(host.getContext()));
  };
  std::vector<Constant*> kernels, variables, globals;
  for (const auto& [symbol, record] : exports.kernel_records) kernels.push_back(address_of(record));
  for (const std::string& record : exports.variable_records)
    variables.push_back(address_of(record));
  for (const std::string& symbol : exports.variables)
    globals.push_back(records.record<ModuleGlobal>({records.text(symbol), address_of(symbol)}));
  GlobalVariable* contents = records.store(
      records.record<ModuleContents>({records.word(card.architecture), records.table(kernels),
                                      records.table(variables), records.table(globals)}));
  contents->setLinkage(GlobalValue::ExternalLinkage);
  contents->setDSOLocal(false);
  contents->setName(module_contents_symbol);
}

void forbid_modules(Module& host) {
  // A tensor map only describes memory, and an answer may have a path for Hopper.
  const Regex forbidden("^(cu|nvrtc)[A-Z]");
  for (const Function& function : host) {
    for (const Instruction& instruction : instructions(function)) {
      const StringRef name = callee_name(instruction);
      if (forbidden.match(name) && !name.contains("TensorMap") &&
          host.getFunction(name)->isDeclaration())
        throw Refusal(
            place_of(instruction),
            "the driver API and NVRTC may not be used here: launch the kernels with <<< >>>");
    }
  }
  Type* byte = Type::getInt8Ty(host.getContext());
  auto* mark = cast<GlobalVariable>(host.getOrInsertGlobal("cudasim_needs_own_kernels", byte));
  mark->setInitializer(Constant::getNullValue(mark->getValueType()));
  mark->setLinkage(GlobalValue::WeakAnyLinkage);
  mark->setVisibility(GlobalValue::DefaultVisibility);
}

}  // namespace cudasim::compiler
