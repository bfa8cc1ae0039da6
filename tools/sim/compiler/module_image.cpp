#include "module_image.hpp"

#include <fstream>
#include <stdexcept>

#include "cudasim/module_abi.h"

namespace cudasim::compiler {

void turn_into_image(const std::string& path, const std::vector<std::string>& queried_symbols) {
  std::string image(module_mark);
  std::ifstream object(path, std::ios::binary);
  for (int byte = object.get(); object; byte = object.get())
    image += {module_digits[byte / 16], module_digits[byte % 16]};
  image += '\n';
  for (const std::string& symbol : queried_symbols) image += symbol + '\n';
  if (!(std::ofstream(path, std::ios::binary) << image << std::flush))
    throw std::runtime_error("cannot write " + path);
}

}  // namespace cudasim::compiler
