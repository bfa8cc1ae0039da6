#include "driver/nvrtc_options.hpp"

#include <algorithm>
#include <string_view>

#include "api/call.hpp"

namespace cudasim {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// These tune a GPU's code, or its compiler's messages.
bool is_idle_switch(std::string_view name) {
  return is_among(name, {"use_fast_math",
                         "G",
                         "device-debug",
                         "lineinfo",
                         "generate-line-info",
                         "dc",
                         "device-c",
                         "dw",
                         "device-w",
                         "ewp",
                         "extensible-whole-program",
                         "restrict",
                         "extra-device-vectorization",
                         "w",
                         "disable-warnings",
                         "device-int128",
                         "minimal",
                         "pch",
                         "no-cache",
                         "no-source-include"});
}

bool is_idle_setting(std::string_view name) {
  return is_among(
      name, {"rdc", "relocatable-device-code", "dopt", "maxrregcount", "ftz", "prec-sqrt",
             "prec-div", "fmad", "Xptxas", "ptxas-options", "Ofc", "Ofast-compile", "diag-suppress",
             "diag-warn", "diag-error", "split-compile", "builtin-move-forward",
             "builtin-initializer-list", "modify-stack-limit"});
}

// Returns false if there is no such option.
bool read_setting(const std::string& name, const std::string& value, NvrtcOptions& options) {
  std::vector<std::string>& arguments = options.arguments;
  if (is_among(name, {"arch", "gpu-architecture"})) {
    options.makes_cubin = value.rfind("sm_", 0) == 0;
    return options.makes_cubin || value.rfind("compute_", 0) == 0;
  }
  if (is_among(name, {"D", "define-macro"})) {
    arguments.push_back("-D" + value);
  } else if (is_among(name, {"U", "undefine-macro"})) {
    arguments.push_back("-U" + value);
  } else if (is_among(name, {"I", "include-path"})) {
    arguments.push_back("-I" + value);
  } else if (is_among(name, {"include", "pre-include"})) {
    arguments.insert(arguments.end(), {"-include", value});
  } else if (name == "std") {
    // The simulator's own headers need C++17.
    if (value == "c++20") arguments.emplace_back("-std=gnu++20");
    return is_among(value, {"c++03", "c++11", "c++14", "c++17", "c++20"});
  } else {
    return is_idle_setting(name);
  }
  return true;
}

}  // namespace

NvrtcOptions read_nvrtc_options(const std::vector<std::string>& words) {
  NvrtcOptions options;
  for (std::size_t i = 0; i < words.size() && options.invalid.empty(); ++i) {
    const std::string& word = words[i];
    const std::size_t start = std::min(word.find_first_not_of('-'), word.size());
    // As in -DNAME=1 and -I folder, or else --name=value.
    const bool is_letter = start == 1 && is_among(word.substr(1, 1), {"D", "U", "I"});
    const std::size_t end = is_letter ? 2 : std::min(word.find_first_of("= "), word.size());
    const std::string name = start != 0 ? word.substr(start, end - start) : "";
    if (is_among(name, {"dlto", "dlink-time-opt", "gen-opt-lto", "optix-ir"}))
      refuse_feature("NVRTC's option " + word);
    if (is_among(name, {"default-device", "device-as-default-execution-space"})) {
      options.defaults_to_device = true;
    } else if (!is_idle_switch(name)) {
      std::string value = word.substr(std::min(word.find_first_not_of("= ", end), word.size()));
      if (end == word.size() && i + 1 < words.size()) value = words[++i];
      if (value.empty() || !read_setting(name, value, options)) options.invalid = word;
    }
  }
  return options;
}

}  // namespace cudasim
