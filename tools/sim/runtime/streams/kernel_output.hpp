// What kernels print. As on a GPU, it appears only once the host has waited for them.
#pragma once

#include <string_view>

#include "streams/timeline.hpp"

namespace cudasim {

void hold_kernel_output(OperationId kernel, std::string_view text);

// Prints the output of the kernels that the host knows to have ended.
void release_kernel_output();

// For a program that is cut short, whose last words help most.
void release_all_kernel_output();

void report_lost_kernel_output();

}  // namespace cudasim
