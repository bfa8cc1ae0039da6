#pragma once

#include <optional>
#include <string>

namespace lab {

enum class Backend { gpu, sim };

// What the user asked for; nothing means the GPU if one is usable.
using BackendChoice = std::optional<Backend>;

// Throws an Error with the cause and the cure if the back end cannot be used here.
Backend choose_backend(BackendChoice choice);

// "gpu" or "sim", as in the flags and in LAB_BACKEND.
std::string backend_name(Backend backend);

// Completes "Running on ...": "the simulator" or "the GPU (NVIDIA H100)".
std::string describe_backend(Backend backend);

}  // namespace lab
