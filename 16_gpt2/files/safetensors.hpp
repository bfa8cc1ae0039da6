// A .safetensors file has eight bytes that give the length of a header, then that header, which
// lists the tensors in JSON, and then their elements.
#pragma once

#include <cstdint>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "input.hpp"

namespace files {

using Sizes = std::vector<std::uint64_t>;

class Safetensors {
 public:
  // Reads only the header.
  explicit Safetensors(const Path& file);

  bool has(const std::string& name) const { return tensors_.count(name) > 0; }

  // The elements, row by row. Rejects the file unless the tensor has this shape, and holds finite
  // numbers of type F32, F16 or BF16.
  std::vector<float> read(const std::string& name, const Sizes& shape);

 private:
  struct Tensor {
    std::string type;
    Sizes shape;
    std::uint64_t start;  // from the start of the file
    std::uint64_t bytes;
  };

  template <typename Element>
  std::vector<Element> read_elements(const std::string& name);

  Path file_;
  std::ifstream stream_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace files
