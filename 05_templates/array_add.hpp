// Adds arrays on the GPU. There is no CUDA in this header, so any C++ compiler can read it.
#pragma once

#include <array>
#include <cstddef>

// Exists only for the T and N that array_add.cu lists.
template <typename T, std::size_t N>
std::array<T, N> add_arrays(const std::array<T, N>& a, const std::array<T, N>& b);
