#include "driver/modules.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "api/handle_table.hpp"
#include "api/kernels.hpp"
#include "api/pointers.hpp"
#include "api/variables.hpp"
#include "driver/contexts.hpp"
#include "driver/loader.hpp"
#include "memory/address_space.hpp"

namespace cudasim {
namespace {

struct LoadedModule {
  const ModuleContents* contents;
  std::map<std::string, CUfunction> functions;  // by symbol
};

struct Modules {
  HandleTable<CUmodule, LoadedModule> table{"module", "cuModuleLoad",
                                            cudaErrorInvalidResourceHandle};
  HandleTable<CUfunction, const Kernel*> functions{"kernel's module", "cuModuleLoad",
                                                   cudaErrorInvalidResourceHandle};
};

const char* required_text(const void* text, const char* noun) {
  if (text != nullptr) return static_cast<const char*>(text);
  throw Refusal{cudaErrorInvalidValue, fmt::format("the {} is a null pointer", noun),
                "Check that the call which was to give it succeeded."};
}

void unload(CUmodule handle) {
  const LoadedModule gone = immortal<Modules>().table.take(handle);
  for (const auto& [symbol, function] : gone.functions)
    immortal<Modules>().functions.take(function);
  for (const ModuleGlobal& global : gone.contents->globals)
    release_buffer(symbol_at(global.address));
}

CUmodule load(const char* image) {
  const ModuleContents& contents = load_image(image);
  if (contents.architecture > static_cast<std::size_t>(settings.card->architecture)) {
    throw Refusal{error_of(CUDA_ERROR_NO_BINARY_FOR_GPU),
                  fmt::format("the module is for sm_{}, and the device is sm_{}",
                              contents.architecture, settings.card->architecture),
                  "Compile the module and the program with the same --device."};
  }
  LoadedModule loaded{&contents, {}};
  for (Variable* variable : contents.variables) cudasim_add_variable(*variable);
  for (const Kernel* kernel : contents.kernels) {
    cudasim_add_kernel(kernel, *kernel);
    loaded.functions[kernel->symbol] = immortal<Modules>().functions.add(kernel);
  }
  CUmodule handle = immortal<Modules>().table.add(std::move(loaded));
  tie_to_context([handle] {
    if (immortal<Modules>().table.find(handle) != nullptr) unload(handle);
  });
  return handle;
}

CUresult load_data(const char* call, CUmodule* module, const void* image) {
  return context_call(call, [&] { result(module) = load(required_text(image, "image")); });
}

[[noreturn]] void refuse_name(const char* noun, const char* name, const std::string& symbols) {
  throw Refusal{error_of(CUDA_ERROR_NOT_FOUND),
                fmt::format("the module has no {} `{}`", noun, name),
                "Declare it extern \"C\", or give its mangled name, as from nvrtcGetLoweredName.",
                {symbols.empty() ? "it has none at all" : "it has" + symbols}};
}

}  // namespace

const Kernel& kernel_of(CUfunction function) { return *immortal<Modules>().functions.at(function); }

}  // namespace cudasim

using namespace cudasim;

CUresult cuModuleLoad(CUmodule* module, const char* path) {
  return context_call(__func__, [&] {
    std::ostringstream image;
    if (!(image << std::ifstream(required_text(path, "path"), std::ios::binary).rdbuf())) {
      throw Refusal{error_of(CUDA_ERROR_FILE_NOT_FOUND), fmt::format("cannot read {}", path),
                    "Build it first, with -cubin, -fatbin or -ptx. A relative path starts in the "
                    "working folder."};
    }
    result(module) = load(image.str().c_str());
  });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return load_data(__func__, module, image);
}

CUresult cuModuleLoadFatBinary(CUmodule* module, const void* image) {
  return load_data(__func__, module, image);
}

// Nothing is compiled here, so the logs are empty and the other options change nothing.
CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count,
                            CUjit_option* options, void** values) {
  for (unsigned i = 0; i < count; ++i) {
    const bool is_log =
        options[i] == CU_JIT_INFO_LOG_BUFFER || options[i] == CU_JIT_ERROR_LOG_BUFFER;
    if (is_log && values[i] != nullptr) *static_cast<char*>(values[i]) = '\0';
    // These results take the place of the value itself.
    if (options[i] == CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES ||
        options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES || options[i] == CU_JIT_WALL_TIME)
      values[i] = nullptr;
  }
  return load_data(__func__, module, image);
}

CUresult cuModuleUnload(CUmodule module) {
  const char* call = __func__;
  const auto body = [&] {
    wait_for_device(call);
    unload(module);
  };
  return driver_call(call, body, Purpose::cleanup);
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return driver_call(__func__, [&] {
    const auto& functions = immortal<Modules>().table.at(module).functions;
    if (const auto found = functions.find(required_text(name, "name")); found != functions.end()) {
      result(function) = found->second;
      return;
    }
    std::string symbols;
    for (const auto& other : functions) symbols += " " + other.first;
    refuse_name("kernel", name, symbols);
  });
}

CUresult cuModuleGetGlobal(CUdeviceptr* pointer, size_t* bytes, CUmodule module, const char* name) {
  return context_call(__func__, [&] {
    const std::string_view wanted = required_text(name, "name");
    std::string symbols;
    for (const ModuleGlobal& global : immortal<Modules>().table.at(module).contents->globals) {
      symbols += fmt::format(" {}", global.symbol);
      if (wanted != global.symbol) continue;
      Buffer& variable = symbol_at(global.address);
      variable.has_device_address = true;
      if (pointer != nullptr) *pointer = variable.begin;
      if (bytes != nullptr) *bytes = variable.bytes;
      return;
    }
    refuse_name("variable", name, symbols);
  });
}
