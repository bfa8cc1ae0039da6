#include "build/driver.hpp"

#include <dlfcn.h>

#include <array>

namespace lab {
namespace {

// From cuda.h, which a machine with no toolkit does not have.
constexpr int success = 0;
constexpr int error_stub_library = 34;
constexpr int error_no_device = 100;
constexpr int error_not_found = 500;
constexpr int attribute_capability_major = 75;
constexpr int attribute_capability_minor = 76;

template <typename... Arguments>
int call(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function == nullptr ? error_not_found : function(arguments...);
}

std::optional<Card> first_card(void* library) {
  int device = 0;
  if (call(library, "cuDeviceGet", &device, 0) != success) return std::nullopt;
  std::array<char, 256> name{};
  int major = 0;
  int minor = 0;
  call(library, "cuDeviceGetName", name.data(), static_cast<int>(name.size()), device);
  call(library, "cuDeviceGetAttribute", &major, attribute_capability_major, device);
  call(library, "cuDeviceGetAttribute", &minor, attribute_capability_minor, device);
  return Card{name.data(), 10 * major + minor};
}

}  // namespace

std::optional<Driver> find_driver() {
  // Never closed: the driver starts threads of its own.
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (library == nullptr) return std::nullopt;
  const int status = call(library, "cuInit", 0U);
  if (status == error_stub_library) return std::nullopt;

  Driver driver;
  int version = 0;
  call(library, "cuDriverGetVersion", &version);
  driver.version = {version / 1000, version % 1000 / 10};
  if (status == success) {
    driver.card = first_card(library);
  } else if (status != error_no_device) {
    const char* meaning = nullptr;
    call(library, "cuGetErrorString", status, &meaning);
    driver.failure = meaning != nullptr ? meaning : "error " + std::to_string(status);
  }
  return driver;
}

}  // namespace lab
