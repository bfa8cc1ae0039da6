#include "precompiled_header.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <utility>

#include "library_headers.hpp"
#include "memory_file.hpp"
#include "process.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_kept_libraries = 32;  // of about 10 MB each

std::string digest_of(const Arguments& words) {
  std::string text;
  for (const std::string& word : words) text += word + '\n';
  return std::to_string(std::hash<std::string>{}(text));
}

// What Clang compares: it stops with an error if a header has changed in either.
std::string date_and_size(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return "absent";
  return std::to_string(status.st_mtime) + "," + std::to_string(status.st_size);
}

class KeptHeader {
 public:
  KeptHeader(const fs::path& cache, Arguments command, std::string source = {})
      : command_(std::move(command)),
        source_(std::move(source)),
        stem_(cache / digest_of(command_ + Arguments{source_})) {}

  std::string path() const { return stem_ + ".pch"; }

  // Returns false where it cannot be kept, as in a read-only cache.
  bool bring_up_to_date() const {
    if (is_current()) return true;
    renew();
    return is_current();
  }

 private:
  bool is_current() const {
    std::ifstream list(inputs_path());
    bool has_inputs = false;
    for (std::string state, file; list >> state && std::getline(list >> std::ws, file);) {
      if (date_and_size(file) != state) return false;
      has_inputs = true;
    }
    return has_inputs && access(path().c_str(), R_OK) == 0;
  }

  // Builds that start together wait for one of them.
  void renew() const {
    std::error_code read_only;
    fs::create_directories(fs::path(stem_).parent_path(), read_only);
    const int lock = open(source_path().c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, 0666);
    if (lock < 0) return;
    flock(lock, LOCK_EX);
    if (!is_current()) precompile();
    close(lock);
  }

  std::string inputs_path() const { return stem_ + ".inputs"; }

  // Also the lock. Builds depend on its date, so it is written once.
  std::string source_path() const { return stem_ + ".cu"; }

  // Clang writes the file whole, or not at all.
  void precompile() const {
    if (read_file(source_path()) != source_) std::ofstream(source_path()) << source_;
    const MemoryFile included;
    const Arguments options =
        Arguments{"-w", "-S", source_path(), "-o", path()} +
        for_front_end({"-emit-pch", "-fpch-instantiate-templates", "-sys-header-deps",
                       "-header-include-file", included.path()});
    if (!run(command_ + options).succeeded) return;

    std::set<std::string> inputs{command_.front(), source_path()};
    std::istringstream lines(included.read());
    for (std::string file; std::getline(lines, file);) inputs.insert(file);
    std::ofstream list(inputs_path());
    for (const std::string& file : inputs) list << date_and_size(file) << ' ' << file << '\n';
  }

  Arguments command_;
  std::string source_;
  std::string stem_;
};

Arguments runtime_header_as_text(const Toolchain& toolchain) {
  return {"-include", toolchain.include_folder() / "cuda_runtime.h"};
}

bool is_there(const fs::path& file) { return access(file.c_str(), F_OK) == 0; }

// A compile that loses its header in this way fails, and is tried again without it.
void drop_least_recently_used(const fs::path& folder) {
  std::error_code gone;
  std::multimap<fs::file_time_type, fs::path> by_date;
  for (const fs::directory_entry& file : fs::directory_iterator(folder, gone)) {
    if (file.path().extension() == ".pch") by_date.emplace(file.last_write_time(gone), file.path());
  }
  for (; by_date.size() > most_kept_libraries; by_date.erase(by_date.begin()))
    fs::remove(by_date.begin()->second, gone);
}

}  // namespace

Arguments include_runtime_header(const Toolchain& toolchain, const Arguments& clang_command) {
  const Arguments as_text = runtime_header_as_text(toolchain);
  const KeptHeader kept(toolchain.cache_folder(), clang_command + as_text);
  return kept.bring_up_to_date() ? for_front_end({"-include-pch", kept.path()}) : as_text;
}

HeadersAhead::HeadersAhead(const Toolchain& toolchain, const CommandLine& line,
                           const std::string& path)
    : toolchain_(toolchain), folder_(toolchain.cache_folder() / "libraries") {
  if (!is_cuda_source(path)) return;
  const LibraryHeaders headers = library_headers_of(path, line.preprocessor_options);
  if (headers.names.empty()) return;

  const Arguments command = toolchain.clang_command(Side::host, line);
  const fs::path text_permit =
      folder_ / (digest_of(command + Arguments{headers.text_before}) + ".text");
  const fs::path options_permit = folder_ / (digest_of(command) + ".options");
  permits_ = {text_permit, options_permit};
  if (is_there(text_permit)) host_names_ = device_names_ = headers.names;

  // A module has no host's side.
  if (headers.tolerates_others && !line.code.is_module && is_there(options_permit)) {
    device_names_ = headers.names;
    for (const std::string_view name : usual_library_headers) device_names_.emplace(name);
  }
}

void HeadersAhead::note_success() const {
  for (const fs::path& permit : permits_) {
    if (is_there(permit)) continue;
    std::error_code read_only;
    fs::create_directories(folder_, read_only);
    std::ofstream(permit).close();
  }
}

Arguments HeadersAhead::include(Side side, const Arguments& clang_command) const {
  std::string source;
  for (const std::string& name : side == Side::host ? host_names_ : device_names_)
    source += "#include <" + name + ">\n";
  const KeptHeader kept(folder_, clang_command + runtime_header_as_text(toolchain_), source);
  const bool is_new = !is_there(kept.path());
  if (source.empty() || !kept.bring_up_to_date())
    return include_runtime_header(toolchain_, clang_command);
  utimensat(AT_FDCWD, kept.path().c_str(), nullptr, 0);
  if (is_new) drop_least_recently_used(folder_);
  return for_front_end({"-include-pch", kept.path()});
}

}  // namespace cudasim::compiler
