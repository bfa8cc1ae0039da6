#include "back_end.hpp"

#include <llvm/Linker/Linker.h>

#include <stdexcept>

#include "device/lowering.hpp"
#include "device/program.hpp"
#include "host/checks.hpp"
#include "host/launches.hpp"
#include "host/modules.hpp"

namespace cudasim::compiler {
namespace {

void add_device_code(Module& host, std::unique_ptr<Module> device, const DeviceExports& exports) {
  // The host's flags describe both now.
  if (NamedMDNode* flags = device->getModuleFlagsMetadata()) flags->eraseFromParent();
  if (Linker::linkModules(host, std::move(device)))
    throw std::logic_error("cannot join the host's code and the device's");
  for (const std::string& name : exports.private_names)
    host.getNamedValue(name)->setLinkage(GlobalValue::InternalLinkage);
}

}  // namespace

std::vector<std::string> write_object(const Bitcode& bitcode, const CodeOptions& options,
                                      const std::string& path) {
  LLVMContext context;
  const std::unique_ptr<Module> host = read_bitcode(bitcode.host, context);
  const Machine machine(host->getTargetTriple());
  take_annotations(*host);
  if (options.needs_own_kernels) forbid_modules(*host);
  std::vector<std::string> queried_symbols;
  if (bitcode.device.empty()) {
    check_host_code(*host, options);
  } else {
    std::unique_ptr<Module> device = read_bitcode(bitcode.device, context);
    if (options.is_module) queried_symbols = answer_name_queries(*device);
    const DeviceExports exports = lower_device_code(*device, *host, machine, options);
    if (options.is_module) {
      list_module_contents(*host, exports, *options.card);
    } else {
      name_launches(*host);
      register_device_code(*host, exports, *options.card);
    }
    check_host_code(*host, options);
    add_device_code(*host, std::move(device), exports);
  }
  if (options.is_for_debugger) {
    for (Function* function : defined_functions(*host)) Machine::leave_plain(*function);
  }
  make_paths_absolute(*host);
  machine.write_object(*host, path);
  return queried_symbols;
}

}  // namespace cudasim::compiler
