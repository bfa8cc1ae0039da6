// The tensor cores' instructions, from WMMA and from PTX. Each stays one call until the profiler's
// work has been planned, and only then becomes the accesses and waits that carry it out here.
#pragma once

#include "cudasim/kernel_abi.h"
#include "device/variables.hpp"

namespace cudasim::compiler {

// Answers each cudasim_is_surely_shared. Call it once functions are inlined.
void settle_matrix_spaces(Function& function, const DeviceVariables& variables);

// For code that is to run.
void expand_tensor_calls(Function& function);

// For code that is only looked at: each becomes one instruction on registers, as on a GPU.
void put_tensor_calls_on_registers(Function& function);
bool is_product_on_registers(const Value& value);

MatrixAccess matrix_access_of(const Instruction& access);

}  // namespace cudasim::compiler
