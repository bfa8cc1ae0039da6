// What the NVIDIA driver says about itself and the card. Needs no toolkit.
#pragma once

#include <optional>
#include <string>

namespace lab {

struct CudaVersion {
  int major = 0;
  int minor = 0;

  [[nodiscard]] std::string text() const {
    return std::to_string(major) + "." + std::to_string(minor);
  }
};

struct Card {
  std::string name;
  int architecture = 0;  // compute capability 8.6 is 86
};

struct Driver {
  CudaVersion version;       // the newest CUDA that it supports
  std::string failure;       // why it did not start, if it did not
  std::optional<Card> card;  // the first visible one, which programs use by default
};

// Nothing if no driver is installed.
std::optional<Driver> find_driver();

}  // namespace lab
