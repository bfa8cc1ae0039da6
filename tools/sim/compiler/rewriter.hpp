// Turns preprocessed CUDA C++ into C++, keeping every line's number.
#pragma once

#include <cstdint>
#include <string>

#include "source.hpp"

namespace cudasim::compiler {

enum class Purpose : std::uint8_t {
  run,       // on the simulator's runtime
  diagnose,  // with nothing of the simulator in it, so that errors read as the student's own
};

// Throws a Refusal for code that nvcc would reject or that is not simulated.
std::string rewrite(const Source& source, Purpose purpose);

}  // namespace cudasim::compiler
