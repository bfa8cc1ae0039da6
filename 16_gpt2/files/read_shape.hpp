// Reads a model's sizes, without its weights.
#pragma once

#include <filesystem>

#include "../weights.hpp"

// Reads config.json in `folder`. Throws a std::runtime_error of one line unless it describes a
// model that computes what GPT-2 does.
Shape read_shape(const std::filesystem::path& folder);
