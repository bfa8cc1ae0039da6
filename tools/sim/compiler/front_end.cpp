#include "front_end.hpp"

#include <future>
#include <iostream>
#include <map>
#include <set>
#include <utility>

#include "diagnostics.hpp"
#include "dialect.hpp"
#include "memory_file.hpp"
#include "precompiled_header.hpp"
#include "process.hpp"
#include "refusal.hpp"
#include "spaced_launches.hpp"
#include "text.hpp"
#include "unsupported.hpp"

namespace cudasim::compiler {
namespace {

// After a #line, complaints name the wrong line, and mending that would never end.
constexpr int most_tries = 32;

// Compilers answer UTF-16 with an error for every other byte.
void refuse_utf16(const std::string& path) {
  if (is_one_of(read_file(path).substr(0, 2), {"\xFF\xFE", "\xFE\xFF"})) {
    throw Refusal(path + ":1", "this file is saved as UTF-16; save it as UTF-8");
  }
}

void refuse_libraries_of_kernels(const std::string& path, const std::string& included) {
  for (const auto& [header, name] : {std::pair{"/thrust/version.h", "Thrust"},
                                     {"/cub/version.cuh", "CUB"},
                                     {"/cudasim/blas_api.h", "cuBLAS"}}) {
    if (contains(included, header))
      throw Refusal(path,
                    name + std::string(" may not be included here: write the kernels yourself"));
  }
}

class Reading {
 public:
  Reading(const Toolchain& toolchain, const CommandLine& line, std::string path)
      : toolchain_(toolchain),
        line_(line),
        path_(std::move(path)),
        ahead_(toolchain, line, path_),
        reads_ahead_(ahead_.is_allowed()) {}

  std::optional<Bitcode> run_to_end() {
    for (int tries = 1;; ++tries) {
      auto device_side = std::async(std::launch::async, [this] {
        return is_cuda() ? read(Side::device) : Outcome{true, "", ""};
      });
      const Outcome host = line_.code.is_module ? read_nothing() : read(host_side());
      const Outcome device = device_side.get();
      const bool has_failed = !host.succeeded || !device.succeeded;
      // Only the file as it is written can be blamed for an error.
      if (has_failed && std::exchange(reads_ahead_, false)) continue;
      const bool may_lack_a_library = has_failed || mentions_absent_library(included_.read());
      if (line_.code.needs_own_kernels) refuse_libraries_of_kernels(path_, included_.read());
      if (may_lack_a_library && leave_out_absent_libraries()) continue;
      // Only the device's side sees all that is wrong with a kernel, and only the host's warns.
      const std::string& messages =
          host.succeeded && !device.succeeded ? device.messages : host.messages;
      const std::vector<Diagnostic> diagnostics = read_diagnostics(messages);
      if (tries < most_tries && (mend_files(diagnostics) || become_lazy(diagnostics))) continue;
      for (const Diagnostic& error : diagnostics) {
        if (error.severity == "error") absent_.refuse_use(error.message, error.place());
      }
      if (!device.succeeded) explain_first_error(read_diagnostics(device.messages));
      explain_first_error(diagnostics);
      std::cerr << without_summary(messages);
      if (has_failed) return std::nullopt;
      ahead_.note_success();
      return Bitcode{host.output, device.output};
    }
  }

 private:
  bool is_cuda() const { return is_cuda_source(path_); }
  Side host_side() const { return is_cuda() ? Side::host : Side::plain_cpp; }

  Outcome read(Side side) const {
    Arguments command = toolchain_.clang_command(side, line_);
    if (reads_ahead_) {
      command = command + ahead_.include(side, command);
    } else if (is_cuda()) {
      command = command + include_runtime_header(toolchain_, command);
    }
    command = command + use_stand_ins();
    if (side == Side::device && is_lazy_)
      command = command +
                Arguments{"-include", toolchain_.include_folder() / "cudasim/lazy_host_device.h"};
    // Clang lists each included file on its way.
    if (side != Side::device || line_.code.is_module)
      command = command + line_.dependency_options + Arguments{"-Xclang", "-sys-header-deps",
                                                               "-Xclang", "-header-include-file",
                                                               "-Xclang", included_.path()};
    return run(command + toolchain_.bitcode_options(side, line_) + Arguments{path_});
  }

  // A module has no host code, but its device code still needs an empty host's side to join.
  Outcome read_nothing() const {
    const CommandLine plain;
    return run(toolchain_.clang_command(Side::plain_cpp, plain) +
               toolchain_.bitcode_options(Side::plain_cpp, plain) + Arguments{"/dev/null"});
  }

  Arguments use_stand_ins() const {
    Arguments options;
    for (const auto& [file, text] : stand_ins_)
      options = options + for_front_end({"-remap-file", file + ";" + text.path()});
    return options;
  }

  // This and the next three return whether Clang should try again.
  template <typename Change>
  bool rewrite(const std::set<std::string>& files, const Change& change) {
    bool has_changed = false;
    for (const std::string& file : files) {
      const auto earlier = stand_ins_.find(file);
      const std::string text =
          earlier != stand_ins_.end() ? earlier->second.read() : read_file(file);
      const std::string changed = change(file, text);
      if (changed == text) continue;
      stand_ins_.erase(file);
      stand_ins_.try_emplace(file, changed);
      has_changed = true;
    }
    return has_changed;
  }

  bool leave_out_absent_libraries() {
    const Outcome preprocessed =
        run(toolchain_.clang_command(host_side(), line_) + line_.preprocessor_options +
            use_stand_ins() + Arguments{"-D__CUDACC__", "-E", "-dI", path_});
    return rewrite(files_that_include_absent_libraries(preprocessed.output),
                   [&](const std::string& /*file*/, const std::string& text) {
                     return absent_.leave_out_of(text);
                   });
  }

  bool mend_files(const std::vector<Diagnostic>& diagnostics) {
    std::set<std::string> files;
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.severity != "warning") files.insert(diagnostic.file);
    }
    return rewrite(files, [&](const std::string& file, const std::string& text) {
      return close_up_launches(mend_dialect(file, text, diagnostics));
    });
  }

  bool become_lazy(const std::vector<Diagnostic>& diagnostics) {
    const auto is_host_call = [](const Diagnostic& diagnostic) {
      return starts_with(diagnostic.message, "reference to __host__ function") &&
             ends_with(diagnostic.message, "in __host__ __device__ function");
    };
    return std::any_of(diagnostics.begin(), diagnostics.end(), is_host_call) &&
           !std::exchange(is_lazy_, true);
  }

  const Toolchain& toolchain_;
  const CommandLine& line_;
  std::string path_;
  HeadersAhead ahead_;
  bool reads_ahead_;
  MemoryFile included_;
  std::map<std::string, MemoryFile> stand_ins_;
  AbsentLibraries absent_;
  bool is_lazy_ = false;  // see lazy_host_device.h
};

}  // namespace

std::optional<Bitcode> read_source(const Toolchain& toolchain, const CommandLine& line,
                                   const std::string& path) {
  refuse_utf16(path);
  return Reading(toolchain, line, path).run_to_end();
}

}  // namespace cudasim::compiler
