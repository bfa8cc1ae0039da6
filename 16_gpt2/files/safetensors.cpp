#include "safetensors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "json.hpp"

// The file's numbers are copied into memory as they are.
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

namespace files {
namespace {

bool is_list_of_sizes(const Json& value) {
  const auto is_size = [](const Json& element) { return element.is_number_unsigned(); };
  return value.is_array() && std::all_of(value.begin(), value.end(), is_size);
}

std::string show_shape(const Sizes& shape) {
  if (shape.size() > 4) return "of " + std::to_string(shape.size()) + " dimensions";
  std::string text;
  for (const std::uint64_t size : shape) text += (text.empty() ? "" : ", ") + std::to_string(size);
  return "[" + text + "]";
}

// A half has a sign, 5 bits of exponent and 10 of fraction.
float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  if (exponent == 31) return NAN;  // or an infinity, which is rejected just the same
  const float size = exponent == 0 ? fraction * 0x1p-24f  // subnormal
                                   : (1024 + fraction) * 0x1p-25f * (1 << exponent);
  return bits >> 15 == 0 ? size : -size;
}

// A bfloat16 is the upper half of a float.
float from_bfloat16(std::uint16_t bits) {
  const std::uint32_t wide = std::uint32_t{bits} << 16;
  float value = 0;
  std::memcpy(&value, &wide, sizeof value);
  return value;
}

}  // namespace

Safetensors::Safetensors(const Path& file) : file_(file), stream_(open(file)) {
  const std::uint64_t file_bytes = std::filesystem::file_size(file);
  const std::string cut_off =
      "is cut off after " + std::to_string(file_bytes) + " bytes; download it again";

  std::uint64_t header_bytes = 0;
  if (!stream_.read(reinterpret_cast<char*>(&header_bytes), sizeof header_bytes)) {
    reject(file, cut_off);
  }
  if (header_bytes == 0 || header_bytes > longest_text) reject(file, "is not a safetensors file");
  std::string text(header_bytes, '\0');
  if (!stream_.read(text.data(), header_bytes)) reject(file, cut_off);
  const std::uint64_t data_start = sizeof header_bytes + header_bytes;

  const Json header = parse_object(file, text);
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const Json& type = member(entry, "dtype");
    const Json& shape = member(entry, "shape");
    const Json& offsets = member(entry, "data_offsets");
    if (!type.is_string() || !is_list_of_sizes(shape) || !is_list_of_sizes(offsets) ||
        offsets.size() != 2) {
      reject(file, "tensor " + quote(name) + " lacks a valid dtype, shape or data_offsets");
    }
    const auto begin = offsets[0].get<std::uint64_t>();
    const auto end = offsets[1].get<std::uint64_t>();
    if (begin > end) reject(file, "tensor " + quote(name) + " ends before it begins");
    if (end > file_bytes - data_start) {
      reject(file, cut_off + " (tensor " + quote(name) + " goes past its end)");
    }
    tensors_[name] = {type.get<std::string>(), shape.get<Sizes>(), data_start + begin, end - begin};
  }
}

template <typename Element>
std::vector<Element> Safetensors::read_elements(const std::string& name) {
  const Tensor& tensor = tensors_.at(name);
  std::uint64_t count = 1;
  for (const std::uint64_t size : tensor.shape) count *= size;
  // Before allocating, so that a header cannot ask for more than the file holds.
  if (tensor.bytes != count * sizeof(Element)) {
    reject(file_, "tensor " + quote(name) + " has " + std::to_string(tensor.bytes) +
                      " bytes, but its shape needs " + std::to_string(count * sizeof(Element)));
  }
  std::vector<Element> elements(count);
  if (!stream_.seekg(tensor.start).read(reinterpret_cast<char*>(elements.data()), tensor.bytes)) {
    reject(file_, "cannot be read to its end");
  }
  return elements;
}

std::vector<float> Safetensors::read(const std::string& name, const Sizes& shape) {
  if (!has(name)) reject(file_, "has no tensor " + quote(name));
  const Tensor& tensor = tensors_.at(name);
  if (tensor.shape != shape) {
    reject(file_, "tensor " + quote(name) + " has the shape " + show_shape(tensor.shape) +
                      ", but the model needs " + show_shape(shape));
  }

  std::vector<float> values;
  if (tensor.type == "F32") {
    values = read_elements<float>(name);
  } else if (tensor.type == "F16" || tensor.type == "BF16") {
    const std::vector<std::uint16_t> bits = read_elements<std::uint16_t>(name);
    values.resize(bits.size());
    std::transform(bits.begin(), bits.end(), values.begin(),
                   tensor.type == "F16" ? from_half : from_bfloat16);
  } else {
    reject(file_, "tensor " + quote(name) + " has the type " + quote(tensor.type) +
                      ", not F32, F16 or BF16");
  }

  if (!std::all_of(values.begin(), values.end(), [](float x) { return std::isfinite(x); })) {
    reject(file_, "tensor " + quote(name) + " holds an infinity or a NaN");
  }
  return values;
}

}  // namespace files
