#include "base/program_image.hpp"

#include CUDASIM_BACKTRACE_HEADER
#include <link.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <filesystem>
#include <string_view>
#include <utility>

#include "base/immortal.hpp"

using ObjectVisitor = int (*)(dl_phdr_info*, std::size_t, void*);

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker's names
extern "C" int __real_dl_iterate_phdr(ObjectVisitor visit, void* data);

// Hides system libraries from us and from libbacktrace, which would otherwise spend a third of a
// second unpacking libc's debug information wherever that is installed.
extern "C" [[gnu::visibility("hidden")]] int __wrap_dl_iterate_phdr(ObjectVisitor visit,
                                                                    void* data) {
  using Visit = std::pair<ObjectVisitor, void*>;
  Visit wanted{visit, data};
  const auto filter = [](dl_phdr_info* object, std::size_t size, void* context) {
    const std::string_view path = object->dlpi_name;
    for (const char* name : {"/libc.", "/libm.", "/libstdc++.", "/libgcc_s.", "/ld-",
                             "/libcudasim.", "/libcudasim-"}) {
      if (path.find(name) != std::string_view::npos) return 0;
    }
    const auto [next, next_data] = *static_cast<Visit*>(context);
    return next(object, size, next_data);
  };
  return __real_dl_iterate_phdr(filter, &wanted);
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace cudasim {
namespace {

struct Segment {
  std::uintptr_t begin;
  std::size_t bytes;
};
using Segments = std::vector<Segment>;

struct LoadedProgram {
  Segments code, read_only, writable;
  backtrace_state* debug_information = nullptr;  // read when it is first needed

  LoadedProgram() {
    // Constant data of every library counts, but only the program's own code does.
    __real_dl_iterate_phdr(add_data, this);
    __wrap_dl_iterate_phdr(add_code, this);
  }

  static int add_data(dl_phdr_info* object, std::size_t /*size*/, void* data) {
    auto& image = *static_cast<LoadedProgram*>(data);
    std::for_each_n(object->dlpi_phdr, object->dlpi_phnum, [&](const ElfW(Phdr) & header) {
      if (header.p_type != PT_LOAD && header.p_type != PT_GNU_RELRO) return;
      const bool is_writable = header.p_type == PT_LOAD && (header.p_flags & PF_W) != 0;
      (is_writable ? image.writable : image.read_only)
          .push_back({object->dlpi_addr + header.p_vaddr, header.p_memsz});
    });
    return 0;
  }

  static int add_code(dl_phdr_info* object, std::size_t /*size*/, void* data) {
    std::for_each_n(object->dlpi_phdr, object->dlpi_phnum, [&](const ElfW(Phdr) & header) {
      if (header.p_type != PT_LOAD || (header.p_flags & PF_X) == 0) return;
      static_cast<LoadedProgram*>(data)->code.push_back(
          {object->dlpi_addr + header.p_vaddr, header.p_memsz});
    });
    return 0;
  }
};

bool holds(const Segments& segments, std::uintptr_t address) {
  return std::any_of(segments.begin(), segments.end(), [&](const Segment& segment) {
    return address - segment.begin < segment.bytes;
  });
}

// Without debug information a finding has no line, and is reported all the same.
void ignore_error(void* /*data*/, const char* /*message*/, int /*number*/) {}

backtrace_state* debug_information() {
  backtrace_state*& state = immortal<LoadedProgram>().debug_information;
  if (state == nullptr) state = backtrace_create_state(nullptr, 0, ignore_error, nullptr);
  return state;
}

}  // namespace

void note_loaded_code() { immortal<LoadedProgram>() = LoadedProgram(); }

bool is_read_only_data(std::uintptr_t address) {
  return holds(immortal<LoadedProgram>().read_only, address);
}
bool is_static_data(std::uintptr_t address) {
  return holds(immortal<LoadedProgram>().writable, address);
}
bool is_program_code(std::uintptr_t pc) { return holds(immortal<LoadedProgram>().code, pc); }

std::vector<SourceLine> source_lines(std::uintptr_t pc) {
  std::vector<SourceLine> lines;
  const auto add = [](void* data, std::uintptr_t, const char* file, int line, const char*) {
    if (file != nullptr && line > 0) {
      static_cast<std::vector<SourceLine>*>(data)->push_back(
          {std::filesystem::path(file).lexically_normal().string(), line});
    }
    return 0;
  };
  backtrace_pcinfo(debug_information(), pc, add, ignore_error, &lines);
  return lines;
}

std::string LinkerSymbol::name() const {
  const bool is_mangled = mangled_name.rfind("_Z", 0) == 0;  // or `a` would become `signed char`
  return is_mangled ? boost::core::demangle(mangled_name.c_str()) : mangled_name;
}

LinkerSymbol linker_symbol(std::uintptr_t address) {
  LinkerSymbol symbol;
  const auto keep = [](void* data, std::uintptr_t, const char* name, std::uintptr_t begin,
                       std::uintptr_t bytes) {
    if (name != nullptr) *static_cast<LinkerSymbol*>(data) = {name, begin, bytes};
  };
  backtrace_syminfo(debug_information(), address, keep, ignore_error, &symbol);
  return symbol;
}

}  // namespace cudasim
