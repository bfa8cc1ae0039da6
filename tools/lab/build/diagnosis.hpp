// Whether programs can run on a GPU here, and if not, why not and what to do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "build/driver.hpp"
#include "build/toolchain.hpp"

namespace lab {

struct GpuSetup {
  std::optional<Toolkit> toolkit;
  std::optional<Driver> driver;

  [[nodiscard]] std::optional<Card> card() const { return driver ? driver->card : std::nullopt; }
};

// This machine's, looked up once.
const GpuSetup& gpu_setup();

struct Assessment {
  std::string subject;
  std::string finding;
  std::string cure;  // empty if all is well

  [[nodiscard]] bool ok() const { return cure.empty(); }
};

// An assessment on each part, and on each pair of parts that must fit. The GPU is usable if all are
// ok.
std::vector<Assessment> diagnose(const GpuSetup& setup);

struct Architecture {
  int number = 0;
  bool machine_code =
      true;  // else PTX, which the driver compiles for a card newer than the toolkit
};

// What to compile for. Nothing if there is no card, or the toolkit has no code that it can run.
std::optional<Architecture> target_architecture(const GpuSetup& setup);

}  // namespace lab
