// What the rewriter's output calls. `kernel<<<configuration>>>(arguments)` becomes
//   submit(launcher("kernel", thread_limit, find, call, launch_shape(configuration))(arguments))
// where `find` gives the kernel's address if the name has just one, and `call` calls it by name.
#pragma once

#include <stddef.h>

#include <type_traits>
#include <utility>

#include "kernel_abi.h"

// The simulator's own loads and stores are none of the checks' business.
#define CUDASIM_UNCHECKED __attribute__((no_sanitize("thread", "alignment")))

namespace cudasim {

template <typename T, typename = void>
inline constexpr ElementType element_type{0, 0};
template <typename T>
inline constexpr ElementType
    element_type<T, std::enable_if_t<std::is_object_v<T>, decltype(void(sizeof(T)))>>{sizeof(T),
                                                                                      alignof(T)};

template <typename T>
CUDASIM_UNCHECKED Variable variable_of(const char* name) {
  return {name, element_type<T>.bytes, element_type<std::remove_all_extents_t<T>>};
}

inline thread_local bool launching = false;

// Chooses between the two bodies of a function that tests __CUDA_ARCH__.
CUDASIM_UNCHECKED constexpr bool in_kernel() {
  return !__builtin_is_constant_evaluated() && launching;
}

CUDASIM_UNCHECKED inline LaunchShape launch_shape(dim3 blocks, dim3 threads,
                                                  size_t shared_bytes = 0,
                                                  CUstream_st* stream = nullptr) {
  return {blocks, threads, shared_bytes, stream};
}

// The tag delays overload resolution, so that a name with no single address is not an error.
template <typename Tag, typename... Parameters>
auto address_of(Tag, void (*kernel)(Parameters...)) {
  return kernel;
}

struct LaunchSite {
  const char* name;
  unsigned thread_limit;
  const void* function;
  LaunchShape shape;
};

template <size_t index, typename T>
struct Argument {
  T value;

  CUDASIM_UNCHECKED PointerArgument pointer() const {
    if constexpr (std::is_pointer_v<T>) {
      return {(const void*)value,
              element_type<std::remove_all_extents_t<std::remove_pointer_t<T>>>};
    } else {
      return {};
    }
  }
};

// A kernel's reference parameter is bound to the caller's own object, wherever that lies.
template <typename T>
struct Reference {
  T& object;

  CUDASIM_UNCHECKED operator T&() const { return object; }
};

template <typename T>
Reference<std::remove_reference_t<T>> by_reference(T&& object) {
  return {object};
}

// A launch whose arguments have been evaluated, once, on the host.
template <typename Kernel, typename Indices, typename... Types>
struct BoundLaunch;

template <typename Kernel, size_t... indices, typename... Types>
struct BoundLaunch<Kernel, std::index_sequence<indices...>, Types...>
    : Argument<indices, Types>... {
  Kernel kernel;
  LaunchSite site;

  CUDASIM_UNCHECKED static void run_thread(const void* self) {
    auto* launch = static_cast<BoundLaunch*>(const_cast<void*>(self));
    launch->kernel(static_cast<Argument<indices, Types>*>(launch)->value...);
  }

  CUDASIM_UNCHECKED void run() const {
    PointerArgument pointers[sizeof...(Types) + 1] = {};
    size_t count = 0;
    ((pointers[count] = Argument<indices, Types>::pointer(), count += std::is_pointer_v<Types>),
     ...);
    launching = true;
    launch_grid({site.name, site.function, run_thread, this, sizeof(*this), pointers, count,
                 site.thread_limit},
                site.shape);
    launching = false;
  }
};

template <typename Kernel, typename... Types>
using Bound = BoundLaunch<Kernel, std::index_sequence_for<Types...>, Types...>;

// For overloads, deduced template arguments and default arguments: stores the arguments as they
// are, and lets every thread call the kernel by name.
template <typename Call>
struct LauncherByName {
  Call call;
  LaunchSite site;

  // Trying rvalues turns away a `T&` parameter, which would refer to the stored copy.
  template <typename... Types, typename = std::invoke_result_t<const Call&, Types...>>
  CUDASIM_UNCHECKED Bound<Call, Types...> operator()(Types... arguments) const {
    return {{std::move(arguments)}..., call, site};
  }
};

// A GPU gives each thread a copy of an argument's bytes, and runs no destructor on it.
template <typename T>
struct BytesOf {
  alignas(T) unsigned char bytes[sizeof(T)];

  CUDASIM_UNCHECKED BytesOf(const T& object) {
    __builtin_memcpy(bytes, __builtin_addressof(object), sizeof(T));
  }
};

// The ABI passes an object that has a destructor by reference, and the caller destroys it.
template <typename T>
using PassedAs = std::conditional_t<std::is_trivially_destructible_v<T>, T, const BytesOf<T>&>;

// For a kernel whose parameters are known: converts the arguments to them on the host.
template <typename Call, typename... Parameters>
struct LauncherByAddress {
  using Kernel = void (*)(PassedAs<Parameters>...);
  Kernel kernel;
  LauncherByName<Call> by_name;

  CUDASIM_UNCHECKED Bound<Kernel, Parameters...> operator()(Parameters... arguments) const {
    return {{std::forward<Parameters>(arguments)}..., kernel, by_name.site};
  }

  template <typename... Types,
            typename = std::enable_if_t<sizeof...(Types) != sizeof...(Parameters)>>
  CUDASIM_UNCHECKED auto operator()(Types... arguments) const
      -> decltype(by_name(std::move(arguments)...)) {
    return by_name(std::move(arguments)...);
  }
};

template <typename Call, typename... Parameters>
CUDASIM_UNCHECKED auto by_address(void (*kernel)(Parameters...), LauncherByName<Call> by_name) {
  by_name.site.function = reinterpret_cast<const void*>(kernel);
  using Launcher = LauncherByAddress<Call, Parameters...>;
  return Launcher{reinterpret_cast<typename Launcher::Kernel>(kernel), by_name};
}

template <typename Find, typename Call>
CUDASIM_UNCHECKED auto launcher(const char* name, unsigned thread_limit, Find find, Call call,
                                const LaunchShape& shape) {
  const LauncherByName<Call> by_name{call, {name, thread_limit, nullptr, shape}};
  if constexpr (std::is_invocable_v<Find, int>) {
    return by_address(find(0), by_name);
  } else {
    return by_name;
  }
}

// A call of its own, because it stands on the launch's first line, which findings then name.
template <typename Launch>
void submit(const Launch& launch) {
  launch.run();
}

}  // namespace cudasim
