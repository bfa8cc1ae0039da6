// Reads GPT-2 from a folder as Hugging Face publishes it.
#pragma once

#include <filesystem>

#include "../weights.hpp"
#include "read_shape.hpp"

// Reads config.json and model.safetensors. Every failure is a std::runtime_error of one line that
// names the file and the cause.
Weights read_weights(const std::filesystem::path& folder);
