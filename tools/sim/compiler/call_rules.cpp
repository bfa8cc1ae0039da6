#include "call_rules.hpp"

#include <set>
#include <string>
#include <unordered_map>

#include "refusal.hpp"
#include "syntax.hpp"

namespace cudasim::compiler {
namespace {

struct Call {
  std::size_t name;
  bool is_launch;
};

struct Uses {
  Space space;  // `either` once the name is in doubt
  std::vector<Call> calls;
};

using UsesByName = std::unordered_map<std::string_view, Uses>;

[[noreturn]] void refuse(const Token& token, const std::string& complaint) {
  throw Refusal(token.position.describe(), '\'' + std::string(token.text) + "' " + complaint);
}

UsesByName collect_uses(const Source& source, const Outline& outline,
                        const std::vector<Launch>& launches) {
  UsesByName uses;
  std::set<std::size_t> declarations;
  for (const Function& function : outline.functions) {
    const Token& name = source[function.name];
    if (name.position.in_library) continue;
    declarations.insert(function.name);
    Uses& entry = uses.try_emplace(name.text, Uses{function.space, {}}).first->second;
    if (entry.space != function.space) entry.space = Space::either;
  }
  std::set<std::size_t> launched;
  for (const Launch& launch : launches) {
    if (launch.name) launched.insert(*launch.name);
  }
  for (std::size_t i = 0; i < source.size(); ++i) {
    const auto found = source[i].is_word() ? uses.find(source[i].text) : uses.end();
    if (found == uses.end() || declarations.count(i) > 0) continue;
    const bool is_launch = launched.count(i) > 0;
    if (!source[i].position.in_library && (is_launch || arguments_of_call(source, i))) {
      found->second.calls.push_back({i, is_launch});
    } else {
      found->second.space = Space::either;
    }
  }
  return uses;
}

bool is_unevaluated(const Source& source, std::size_t token) {
  for (std::size_t i = token; i < source.size() && !source[i].is_any({";", "{"});
       i = source.before(i)) {
    if (source[i].is_any({"sizeof", "decltype", "noexcept"})) return true;
  }
  return false;
}

// nvcc skips templates that nothing uses, but a kernel is written to be launched.
bool is_surely_compiled(const Outline& outline, std::size_t token) {
  const Function* function = outline.function_at(token);
  return function != nullptr && function->body.holds(token) &&
         (!function->is_template || function->space == Space::kernel);
}

// What is wrong with the call, or nothing.
std::string_view complaint_about(const Call& call, Space callee, Space caller) {
  if (callee == Space::either) return {};
  if (call.is_launch && callee != Space::kernel) {
    return "is not a kernel, so it cannot be launched; declare it __global__";
  }
  if (!call.is_launch && callee == Space::kernel) {
    return "is a kernel, so it must be launched: write <<<blocks, threads>>> after its name";
  }
  if (callee == Space::host && is_device_only(caller)) {
    return "is a host function, which device code cannot call; declare it __device__, or "
           "__host__ __device__ to call it from both";
  }
  if (callee == Space::device && caller == Space::host) {
    return "is a __device__ function, which host code cannot call; declare it __host__ "
           "__device__ to call it from both";
  }
  return {};
}

void check_own_functions(const Source& source, const Outline& outline, const UsesByName& uses) {
  std::size_t first = source.size();
  std::string_view first_complaint;
  for (const auto& [name, entry] : uses) {
    for (const Call& call : entry.calls) {
      const auto complaint = complaint_about(call, entry.space, outline.space_at(call.name));
      if (!complaint.empty() && call.name < first && is_surely_compiled(outline, call.name) &&
          !is_unevaluated(source, call.name)) {
        first = call.name;
        first_complaint = complaint;
      }
    }
  }
  if (!first_complaint.empty()) refuse(source[first], std::string(first_complaint));
}

// The parts of the standard library that beginners reach for in a kernel.
bool is_host_library(const Source& source, std::size_t i, const UsesByName& uses) {
  if (source[i].is_any({"cout", "cerr"})) return source[i + 1].is("<<");
  if (source[i - 1].is("::") && source[i - 2].is("std")) {
    if (source[i].is_any({"vector", "string", "max", "min", "clamp", "swap", "sort", "reverse",
                          "copy", "fill", "accumulate"})) {
      return true;
    }
    // Its constants, such as digits, are allowed.
    if (source[i].is("numeric_limits"))
      return source[after_template_arguments(source, i + 1) + 2].is("(");
  }
  return source[i].is_any({"rand", "srand", "fprintf"}) && arguments_of_call(source, i) &&
         !source[i - 1].is_any({".", "->"}) && uses.count(source[i].text) == 0;
}

std::string_view replacement_for(const Token& name) {
  if (name.is_any({"max", "min", "clamp"})) return "; CUDA has its own min and max, without std::";
  if (name.is("numeric_limits")) return "; use a macro such as INT_MAX or FLT_MAX";
  return name.is_any({"cout", "cerr", "fprintf"}) ? "; use printf" : "";
}

// Books from before CUDA 9 use these.
bool is_maskless_warp_call(const Source& source, std::size_t i, const UsesByName& uses) {
  return source[i].is_any(
             {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"}) &&
         source[i + 1].is("(") && uses.count(source[i].text) == 0;
}

void check_device_function(const Source& source, const Outline& outline, const Function& function,
                           const UsesByName& uses) {
  if (function.space == Space::kernel &&
      has(source, {function.head.begin, function.name}, {"int", "float", "double", "bool"}) &&
      !has(source, function.head, {"void"})) {
    refuse(source[function.name],
           "is a kernel, so it must return void; write its result through a pointer");
  }
  for (std::size_t i = function.body.begin; i < function.body.end; ++i) {
    if (is_maskless_warp_call(source, i, uses) && is_surely_compiled(outline, i)) {
      refuse(source[i],
             "is gone from current GPUs; call " + std::string(source[i].text) +
                 "_sync, with a mask of the lanes, such as 0xffffffff, as its first argument");
    }
    if (is_host_library(source, i, uses) && is_surely_compiled(outline, i) &&
        !is_unevaluated(source, i)) {
      refuse(source[i], "belongs to the host's library, which device code cannot use" +
                            std::string(replacement_for(source[i])));
    }
  }
}

}  // namespace

void check_calls(const Source& source, const Outline& outline,
                 const std::vector<Launch>& launches) {
  const UsesByName uses = collect_uses(source, outline, launches);
  for (const Function& function : outline.functions) {
    if (is_device_only(function.space) && !source[function.name].position.in_library) {
      check_device_function(source, outline, function, uses);
    }
  }
  check_own_functions(source, outline, uses);
}

}  // namespace cudasim::compiler
