// Finds `kernel<<<configuration>>>(arguments)` and turns it into C++.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "edits.hpp"
#include "outline.hpp"
#include "source.hpp"

namespace cudasim::compiler {

struct Launch {
  Range kernel;                     // the expression before <<<
  std::optional<std::size_t> name;  // its last word, unless it is a pointer's expression
  Range configuration;              // between <<< and >>>
  std::size_t arguments;            // the opening parenthesis
};

// Throws a Refusal for a launch that is not well formed.
std::vector<Launch> find_launches(const Source& source);

// Makes it a call of the templates in cudasim/launch.h.
void rewrite_launch(const Source& source, const Outline& outline, const Launch& launch,
                    Edits& edits);

// Makes it an ordinary call of the kernel, about which a compiler has plain things to say.
void rewrite_launch_as_call(const Source& source, const Launch& launch, Edits& edits);

}  // namespace cudasim::compiler
