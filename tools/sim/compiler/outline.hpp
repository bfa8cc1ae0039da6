// The functions of a translation unit, and where each of them runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "source.hpp"

namespace cudasim::compiler {

enum class Space : std::uint8_t {
  host,
  device,
  kernel,
  either,  // `__host__ __device__`, `constexpr`, or declared more than once in different ways
};

struct Function {
  std::size_t name;
  Range head;        // all that comes before the body
  Range parameters;  // without the parentheses
  Range body;        // with the braces; empty in a mere declaration
  Space space;
  bool is_template;  // or is a member of one
};

struct Outline {
  // Those at namespace or class scope, in order.
  std::vector<Function> functions;
  // Lambdas and members of local classes that are marked `__device__`, in order. They have no
  // `name` or `parameters`.
  std::vector<Function> local_functions;

  // The innermost function whose head or body holds a token, or null.
  const Function* function_at(std::size_t token) const;

  // Where the code at a token runs. Outside any function that is the host.
  Space space_at(std::size_t token) const;
};

inline bool is_device_only(Space space) { return space == Space::device || space == Space::kernel; }

// Whether its head says `__device__` or `__global__`.
bool can_run_on_device(const Source& source, const Function& function);

// All of those that are the program's own, and not a library's.
std::vector<const Function*> own_device_functions(const Source& source, const Outline& outline);

Outline make_outline(const Source& source);

}  // namespace cudasim::compiler
