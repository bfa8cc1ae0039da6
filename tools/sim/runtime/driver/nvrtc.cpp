// NVRTC's calls.
#include <fmt/format.h>
#include <nvrtc.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <sstream>

#include "api/handle_table.hpp"
#include "driver/compilation.hpp"
#include "driver/driver_call.hpp"
#include "driver/nvrtc_options.hpp"

using namespace cudasim;

namespace {

struct NvrtcProgram {
  KernelSource source;
  std::optional<Compilation> made{};
  bool has_cubin = false;
};
using NvrtcPrograms = std::map<nvrtcProgram, NvrtcProgram>;

struct NvrtcRefusal {
  nvrtcResult code;
  std::string reason;
  std::string cure;
  std::vector<std::string> details{};
};

// NVRTC needs no device, so a kernel's failure does not reach it.
template <typename Body>
nvrtcResult nvrtc_call(const char* name, const Body& body) {
  const RuntimeLock lock;
  require_modules_allowed();
  try {
    body();
    return NVRTC_SUCCESS;
  } catch (const NvrtcRefusal& refusal) {
    report_refusal(name, {cudaErrorUnknown, refusal.reason, refusal.cure, refusal.details},
                   nvrtcGetErrorString(refusal.code));
    return refusal.code;
  }
}

template <typename T>
T* given(T* pointer, nvrtcResult code = NVRTC_ERROR_INVALID_INPUT) {
  if (pointer != nullptr) return pointer;
  throw NvrtcRefusal{code, "one of its pointers is null",
                     "Give each text, and a place for each result."};
}

std::vector<std::string> texts_of(const char* const* texts, int count) {
  if (count < 0)
    throw NvrtcRefusal{NVRTC_ERROR_INVALID_INPUT, "the count is below zero",
                       "Give the length of the array."};
  std::vector<std::string> all(count);
  for (int i = 0; i < count; ++i) all[i] = given(given(texts)[i]);
  return all;
}

NvrtcProgram& program_of(nvrtcProgram handle) {
  const auto found = immortal<NvrtcPrograms>().find(handle);
  if (found != immortal<NvrtcPrograms>().end()) return found->second;
  throw NvrtcRefusal{
      NVRTC_ERROR_INVALID_PROGRAM, "the program was never created, or has been destroyed",
      "Call nvrtcDestroyProgram once, after its image and its names have been used."};
}

std::vector<std::string> first_error_in(const std::string& log) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    for (const char* mark : {"error", "undefined reference"}) {
      if (line.find(mark) != std::string::npos) return {line};
    }
  }
  return {};
}

void compile_program(NvrtcProgram& program, const NvrtcOptions& options) {
  if (!options.invalid.empty()) {
    program.made = {
        fmt::format("nvrtc: error: unrecognized option {} found\n", options.invalid), {}, {}};
    throw NvrtcRefusal{NVRTC_ERROR_INVALID_OPTION,
                       fmt::format("it does not know the option {}", options.invalid),
                       "NVRTC takes fewer options than nvcc, and each in a string of its own."};
  }
  program.made = compile_module(program.source, options.arguments);
  program.has_cubin = options.makes_cubin;
  if (!program.made->image.empty()) return;
  if (options.defaults_to_device && program.made->log.find("host") != std::string::npos)
    refuse_feature("NVRTC's option -default-device");
  throw NvrtcRefusal{NVRTC_ERROR_COMPILATION,
                     fmt::format("{} does not compile", program.source.name),
                     "Mend the kernel's source. nvrtcGetProgramLog gives all the messages.",
                     first_error_in(program.made->log)};
}

// Each result is a pair of calls, for its size and for its bytes. The bytes end in a zero.
using Part = std::string_view (*)(const NvrtcProgram&);

std::string_view with_its_zero(const std::string& text) { return {text.c_str(), text.size() + 1}; }

std::string_view log_of(const NvrtcProgram& program) {
  return program.made ? with_its_zero(program.made->log) : std::string_view("\0", 1);
}

std::string_view ptx_of(const NvrtcProgram& program) {
  return program.made ? with_its_zero(program.made->image) : std::string_view("\0", 1);
}

std::string_view cubin_of(const NvrtcProgram& program) {
  return program.has_cubin ? ptx_of(program) : "";
}

nvrtcResult give_size(const char* call, nvrtcProgram program, Part part, size_t* bytes) {
  return nvrtc_call(call, [&] { *given(bytes) = part(program_of(program)).size(); });
}

nvrtcResult give_bytes(const char* call, nvrtcProgram program, Part part, char* to) {
  return nvrtc_call(call, [&] {
    const std::string_view bytes = part(program_of(program));
    if (!bytes.empty()) std::memcpy(given(to), bytes.data(), bytes.size());
  });
}

}  // namespace

const char* nvrtcGetErrorString(nvrtcResult error) {
#define CUDASIM_NVRTC_NAME(name) \
  if (error == (name)) return #name;
  CUDASIM_NVRTC_RESULTS(CUDASIM_NVRTC_NAME)
  return "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int* major, int* minor) {
  return nvrtc_call(__func__, [&] {
    *given(major) = CUDART_VERSION / 1000;
    *given(minor) = CUDART_VERSION % 1000 / 10;
  });
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name,
                               int header_count, const char* const* headers,
                               const char* const* header_names) {
  return nvrtc_call(__func__, [&] {
    KernelSource whole{
        name != nullptr && *name != '\0' ? name : "default_program", given(source), {}, {}};
    const std::vector<std::string> names = texts_of(header_names, header_count);
    const std::vector<std::string> texts = texts_of(headers, header_count);
    for (std::size_t i = 0; i < names.size(); ++i) whole.headers[names[i]] = texts[i];
    *given(program, NVRTC_ERROR_INVALID_PROGRAM) = new_handle<nvrtcProgram>();
    immortal<NvrtcPrograms>().emplace(*program, NvrtcProgram{std::move(whole)});
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram* program) {
  return nvrtc_call(__func__, [&] {
    program_of(*given(program, NVRTC_ERROR_INVALID_PROGRAM));
    immortal<NvrtcPrograms>().erase(std::exchange(*program, nullptr));
  });
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char* expression) {
  return nvrtc_call(__func__, [&] {
    if (program_of(program).made) {
      throw NvrtcRefusal{NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
                         "the program has been compiled already",
                         "Add every name before nvrtcCompileProgram."};
    }
    program_of(program).source.name_expressions.emplace_back(given(expression));
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int option_count,
                                const char* const* options) {
  return nvrtc_call(__func__, [&] {
    compile_program(program_of(program), read_nvrtc_options(texts_of(options, option_count)));
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char* expression, const char** name) {
  return nvrtc_call(__func__, [&] {
    const auto& [source, made, has_cubin] = program_of(program);
    if (!made || made->image.empty()) {
      throw NvrtcRefusal{NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
                         "the program has not been compiled",
                         "Ask after nvrtcCompileProgram has succeeded."};
    }
    const std::vector<std::string>& added = source.name_expressions;
    const auto found = std::find(added.begin(), added.end(), given(expression));
    if (found == added.end()) {
      throw NvrtcRefusal{NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
                         fmt::format("`{}` was not added", expression),
                         "Give the very same text to nvrtcAddNameExpression, before compiling."};
    }
    *given(name) = made->lowered_names.at(found - added.begin()).c_str();
  });
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t* bytes) {
  return give_size(__func__, program, log_of, bytes);
}
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char* log) {
  return give_bytes(__func__, program, log_of, log);
}
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t* bytes) {
  return give_size(__func__, program, ptx_of, bytes);
}
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char* image) {
  return give_bytes(__func__, program, ptx_of, image);
}
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t* bytes) {
  return give_size(__func__, program, cubin_of, bytes);
}
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char* image) {
  return give_bytes(__func__, program, cubin_of, image);
}
