#include "build/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "support/environment.hpp"

namespace lab {
namespace {

Assessment judge_toolkit(const std::optional<Toolkit>& toolkit) {
  if (toolkit) {
    return {"CUDA toolkit", fmt::format("{} ({})", toolkit->version.text(), toolkit->nvcc.string()),
            ""};
  }
  if (const auto chosen = environment_variable("CUDACXX")) {
    return {"CUDA toolkit",
            fmt::format("no toolkit: CUDACXX is {}, which is no working nvcc", *chosen),
            "Set CUDACXX to the path of nvcc, or unset it."};
  }
  return {
      "CUDA toolkit", "no toolkit: nvcc was not found",
      "Install the CUDA toolkit, or put its bin folder on PATH (on a cluster: module load cuda)."};
}

Assessment judge_host_compiler(const Toolkit& toolkit) {
  if (toolkit.host_compiler_error.empty()) return {"Host compiler", "nvcc accepts it", ""};
  return {"Host compiler", "unsupported host compiler: " + toolkit.host_compiler_error,
          "Install a g++ that this toolkit supports and name it: export CUDAHOSTCXX=g++-12"};
}

Assessment judge_driver(const GpuSetup& setup) {
  if (!setup.driver) {
    return {"Driver", "no driver: the NVIDIA driver's library was not found",
            "If there is an NVIDIA card, install its driver (for WSL, in Windows). "
            "Start a container with --gpus all."};
  }
  const Driver& driver = *setup.driver;
  if (!driver.failure.empty()) {
    return {"Driver", "the driver does not start: " + driver.failure,
            "Reboot if it has just been updated; otherwise install it again."};
  }
  // Within one major version, machine code from a newer toolkit still runs.
  if (setup.toolkit && driver.version.major < setup.toolkit->version.major) {
    return {"Driver",
            fmt::format("the driver is older than the toolkit: it supports CUDA {}, and nvcc is {}",
                        driver.version.text(), setup.toolkit->version.text()),
            fmt::format("Update the driver, or install a CUDA {} toolkit.", driver.version.major)};
  }
  return {"Driver", "supports CUDA " + driver.version.text(), ""};
}

Assessment judge_card(const std::optional<Card>& card) {
  if (card) {
    return {"GPU",
            fmt::format("{}, compute capability {}.{}", card->name, card->architecture / 10,
                        card->architecture % 10),
            ""};
  }
  return {"GPU", "no device: the driver sees no card",
          "Check that CUDA_VISIBLE_DEVICES does not hide it. On a cluster, ask for one "
          "(--gres=gpu:1); in Colab, choose a GPU runtime."};
}

Assessment judge_kernel_image(const GpuSetup& setup) {
  if (const auto target = target_architecture(setup)) {
    return {"Kernel image",
            fmt::format(target->machine_code
                            ? "machine code for sm_{}"
                            : "PTX for compute_{}, as the card is newer than the toolkit",
                        target->number),
            ""};
  }
  return {"Kernel image",
          fmt::format("no kernel image for this card: CUDA {} cannot compile for sm_{}",
                      setup.toolkit->version.text(), setup.card()->architecture),
          "Install an older toolkit: CUDA 12 goes back to sm_50, and CUDA 11 to sm_35."};
}

}  // namespace

const GpuSetup& gpu_setup() {
  static const GpuSetup setup{find_toolkit(), find_driver()};
  return setup;
}

std::vector<Assessment> diagnose(const GpuSetup& setup) {
  std::vector<Assessment> assessments{judge_driver(setup)};
  if (setup.driver && setup.driver->failure.empty())
    assessments.push_back(judge_card(setup.card()));
  assessments.push_back(judge_toolkit(setup.toolkit));
  if (setup.toolkit) assessments.push_back(judge_host_compiler(*setup.toolkit));
  if (setup.toolkit && setup.card()) assessments.push_back(judge_kernel_image(setup));
  return assessments;
}

std::optional<Architecture> target_architecture(const GpuSetup& setup) {
  const auto card = setup.card();
  if (!card || !setup.toolkit) return std::nullopt;
  const std::vector<int>& known = setup.toolkit->architectures;
  const auto newer = std::upper_bound(known.begin(), known.end(), card->architecture);
  if (newer == known.begin()) return std::nullopt;
  // Machine code also runs on later cards of the same major version.
  const int nearest = *std::prev(newer);
  return Architecture{nearest, nearest / 10 == card->architecture / 10};
}

}  // namespace lab
