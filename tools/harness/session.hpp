// What the parts of the harness share: the seed's numbers, and the channel to the checker.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <initializer_list>
#include <string>

namespace harness {

std::uint64_t random_bits();

// Tells the checker one fact, as a line of fields. tools/lab/check/records.cpp reads them.
void record(std::initializer_list<std::string> fields);

// Records the failure and ends the program.
[[noreturn]] void fail(const char* reason, const std::string& complaint);

// For the harness's own runtime calls, which fail only after the answer has broken the device.
void require(cudaError_t status);

}  // namespace harness
