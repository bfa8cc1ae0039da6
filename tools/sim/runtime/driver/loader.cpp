#include "driver/loader.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>
#include <fstream>
#include <string>

#include "base/program_image.hpp"
#include "driver/driver_call.hpp"
#include "memory/address_space.hpp"

namespace cudasim {
namespace {

// The driver API gives no length, so this reads no further than the first difference.
bool begins_with(const char* image, std::string_view mark) {
  return std::strncmp(image, mark.data(), mark.size()) == 0;
}

bool is_for_a_real_gpu(const char* image) {
  constexpr std::string_view cubin = "\177ELF", fat_binary = "\x50\xED\x55\xBA",
                             wrapper = "\xB1\x43\x62\x46";
  return begins_with(image, cubin) || begins_with(image, fat_binary) ||
         begins_with(image, wrapper) || std::strstr(image, ".version") != nullptr;
}

[[noreturn]] void refuse_image(const std::string& reason) {
  throw Refusal{
      error_of(CUDA_ERROR_INVALID_IMAGE), reason,
      "Give all of what the compiler made, and neither its path nor the kernel's source."};
}

std::string shared_object_in(const char* image) {
  if (!begins_with(image, module_mark)) {
    if (is_for_a_real_gpu(image)) refuse_feature("loading NVIDIA's machine code or PTX");
    refuse_image("this is not the image of a module");
  }
  std::string object;
  for (const char* digit = image + module_mark.size(); *digit != '\n'; digit += 2) {
    const std::size_t high = module_digits.find(digit[0]);
    const std::size_t low = high != std::string_view::npos ? module_digits.find(digit[1]) : high;
    if (low == std::string_view::npos) refuse_image("the image is damaged or cut short");
    object += static_cast<char>(16 * high + low);
  }
  return object;
}

}  // namespace

const ModuleContents& load_image(const char* image) {
  const std::string object = shared_object_in(image);
  // Never closed: the loader would take the next file of this name for the same one.
  const int file = memfd_create("cudasim-module", MFD_CLOEXEC);
  const std::string path = fmt::format("/proc/self/fd/{}", file);
  if (file < 0 || !(std::ofstream(path, std::ios::binary) << object << std::flush))
    stop_at_our_limit(
        "each module that was ever loaded needs an open file; `ulimit -n` allows more");
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* contents = library != nullptr ? dlsym(library, module_contents_symbol) : nullptr;
  if (contents == nullptr) refuse_image(fmt::format("the image cannot be loaded: {}", dlerror()));
  note_loaded_code();
  return *static_cast<const ModuleContents*>(contents);
}

}  // namespace cudasim
