#include "sites.hpp"

#include <fmt/format.h>
#include <unwind.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/immortal.hpp"
#include "base/program_image.hpp"

namespace cudasim {

__thread CodeSite* cudasim_call_site = nullptr;

namespace {

// Addresses inside the program's own call instructions, innermost first.
using Stack = std::vector<std::uintptr_t>;

struct Site {
  const CodeLine* line = nullptr;  // and then the stack
  Stack stack;
  std::optional<std::vector<SourceLine>> lines;  // the program's own, once asked for
  SiteId first_launch = 0;
};

struct Sites {
  std::vector<Site> all{1};
  std::unordered_map<const void*, SiteId> by_pc;
  std::map<Stack, SiteId> by_stack;
  std::map<std::string, bool> is_library;
};

struct RecentSite {
  const void* pc;
  SiteId site;
};
std::array<RecentSite, 4096> recent_sites;

Stack capture_stack() {
  const auto add_frame = [](_Unwind_Context* context, void* data) {
    constexpr std::size_t most_frames = 64;
    auto& frames = *static_cast<Stack*>(data);
    int interrupted = 0;
    const std::uintptr_t next = _Unwind_GetIPInfo(context, &interrupted);
    const std::uintptr_t pc = interrupted != 0 ? next : next - 1;
    if (is_program_code(pc)) frames.push_back(pc);
    return frames.size() < most_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  Stack stack;
  _Unwind_Backtrace(add_frame, &stack);
  return stack;
}

bool is_library_file(const std::string& file) {
  const auto [known, is_new] = immortal<Sites>().is_library.try_emplace(file, false);
  if (!is_new) return known->second;
  const auto is_our_include_folder = [](const std::filesystem::path& folder) {
    std::error_code unreadable;
    return std::filesystem::exists(folder / "cudasim/kernel_abi.h", unreadable);
  };
  const auto folder = std::filesystem::path(file).parent_path();
  // A conda environment has these folders too, under its own prefix.
  const auto lies_in = [&](const char* part) { return file.find(part) != std::string::npos; };
  known->second = lies_in("/include/c++/") || lies_in("/usr/include/") || lies_in("/usr/lib/") ||
                  lies_in("/lib/clang/") || lies_in("/lib/gcc/") || lies_in("/include/thrust/") ||
                  lies_in("/include/cub/") || lies_in("/include/cuda/std/") ||
                  is_our_include_folder(folder) || is_our_include_folder(folder.parent_path());
  return known->second;
}

const std::vector<SourceLine>& own_lines(SiteId id) {
  Site& site = immortal<Sites>().all[id];
  if (!site.lines) {
    site.lines.emplace();
    for (const CodeLine* line = site.line; line != nullptr; line = line->caller) {
      if (line->line != 0 && !is_library_file(line->file))
        site.lines->push_back({line->file, static_cast<int>(line->line)});
    }
    for (const std::uintptr_t pc : site.stack) {
      for (SourceLine& place : source_lines(pc)) {
        if (!is_library_file(place.file)) site.lines->push_back(std::move(place));
      }
    }
  }
  if (!site.lines->empty() || site.first_launch == 0) return *site.lines;
  return own_lines(site_of_launch != 0 ? site_of_launch : site.first_launch);
}

bool is_in_header(const SourceLine& place) {
  const auto extension = std::filesystem::path(place.file).extension();
  return extension == ".cuh" || extension == ".h" || extension == ".hpp";
}

[[gnu::noinline]] SiteId look_up_site(const void* pc) {
  SiteId& site = immortal<Sites>().by_pc[pc];
  if (site == 0) site = site_of_stack();
  return site;
}

}  // namespace

SiteId site_at(const void* pc) {
  RecentSite& recent = recent_sites[reinterpret_cast<std::uintptr_t>(pc) / 4 % recent_sites.size()];
  if (recent.pc != pc) recent = {pc, look_up_site(pc)};
  return recent.site;
}

SiteId add_site(const CodeLine* line, SiteId launch) {
  auto& all = immortal<Sites>().all;
  all.push_back({line, {}, std::nullopt, launch});
  return static_cast<SiteId>(all.size() - 1);
}

// Outside a kernel's own code, only the stack knows the callers.
[[gnu::noinline]] SiteId add_site(const CodeSite& site) {
  const SiteId id = add_site(site.line, site_of_launch);
  if (site.is_in_kernel == 0) immortal<Sites>().all[id].stack = capture_stack();
  return id;
}

SiteId site_of_stack() {
  auto& sites = immortal<Sites>();
  const auto [entry, is_new] = sites.by_stack.try_emplace(capture_stack(), sites.all.size());
  if (is_new) sites.all.push_back({nullptr, entry->first, std::nullopt});
  return entry->second;
}

SourceLine locate(SiteId site) {
  const auto& lines = own_lines(site);
  return lines.empty() ? SourceLine{"<unknown>", 0} : lines.front();
}

bool is_inside_library(SiteId site, const char* folder) {
  for (const std::uintptr_t pc : immortal<Sites>().all[site].stack) {
    for (const SourceLine& place : source_lines(pc)) {
      if (place.file.find(folder) != std::string::npos) return true;
    }
  }
  return false;
}

std::string describe(const SourceLine& place) {
  std::error_code unreadable;
  const auto relative = std::filesystem::path(place.file)
                            .lexically_relative(std::filesystem::current_path(unreadable));
  const bool is_inside = !relative.empty() && *relative.begin() != "..";
  return fmt::format("{}:{}", is_inside ? relative.string() : place.file, place.line);
}

std::string describe(SiteId site) {
  const auto& lines = own_lines(site);
  const auto caller = std::find_if_not(lines.begin(), lines.end(), is_in_header);
  if (caller == lines.begin() || caller == lines.end()) return describe(locate(site));
  return fmt::format("{} (from {})", describe(lines.front()), describe(*caller));
}

}  // namespace cudasim
