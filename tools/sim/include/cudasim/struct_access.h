// Functions that the rewriter puts around operands, so that the runtime hears of them. They
// are inlined, which makes each use an access of its own on the student's line.
#pragma once

#include <type_traits>

#include "kernel_abi.h"

namespace cudasim {

template <typename T>
inline constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
inline constexpr bool is_plain_struct =
    std::is_class_v<T> && !std::is_volatile_v<T> && std::is_trivially_copy_constructible_v<T>;

// Copies a plain struct, and lets anything else through as it is.
template <typename T, std::enable_if_t<is_plain_struct<T>, int> = 0>
__attribute__((always_inline)) constexpr T loaded(const T& object) {
  return object;
}

template <typename T, std::enable_if_t<is_number<T>, int> = 0>
__attribute__((always_inline)) constexpr T loaded(T number) {
  return number;
}

template <typename T, typename Object = std::remove_reference_t<T>,
          std::enable_if_t<!is_plain_struct<Object> && !is_number<Object>, int> = 0>
__attribute__((always_inline)) constexpr T&& loaded(T&& other) {
  return static_cast<T&&>(other);
}

// Binding a reference is what makes the compiler check the alignment.
template <typename T>
__attribute__((always_inline)) constexpr T aligned(T&& object) {
  return static_cast<T&&>(object);
}

// A local that was declared with no value, and is being updated. A class may set its own.
template <typename T>
__attribute__((always_inline)) constexpr T& unset_local(T& local,
                                                        [[maybe_unused]] const char* name) {
  if constexpr (is_number<T>) report_unset_local(name);
  return local;
}

}  // namespace cudasim
