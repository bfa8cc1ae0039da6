// Stands in for libcuda.so.1, and answers as the FAKE_ variables tell it to.
#include <cstdio>
#include <cstdlib>

namespace {

int setting(const char* name, int otherwise) {
  const char* value = std::getenv(name);
  return value == nullptr ? otherwise : std::atoi(value);
}

}  // namespace

extern "C" {

int cuInit(unsigned /*flags*/) { return setting("FAKE_INIT_STATUS", 0); }

int cuDriverGetVersion(int* version) {
  *version = setting("FAKE_DRIVER_VERSION", 13000);
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char* name, int size, int /*device*/) {
  std::snprintf(name, size, "Fake card");
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  constexpr int capability_major = 75;
  const int architecture = setting("FAKE_ARCHITECTURE", 90);
  *value = attribute == capability_major ? architecture / 10 : architecture % 10;
  return 0;
}
}
