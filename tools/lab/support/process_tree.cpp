#include "support/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>

namespace lab {
namespace {

// Reads /proc/PID/stat: "PID (NAME) STATE PARENT GROUP ...", with the resident pages in field 24.
std::optional<ProcessInfo> read_process(const std::filesystem::path& folder) {
  std::ostringstream contents;
  contents << std::ifstream(folder / "stat").rdbuf();
  const std::string text = contents.str();
  const std::size_t name_end = text.rfind(')');
  if (name_end == std::string::npos) return {};  // it has just ended

  ProcessInfo process;
  process.pid = std::stoi(text);
  std::istringstream fields(text.substr(name_end + 1));
  std::string skipped;
  fields >> skipped >> process.parent >> process.group;
  for (int field = 6; field < 24; ++field) fields >> skipped;
  std::size_t pages = 0;
  fields >> pages;
  process.resident_bytes = pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return process;
}

std::vector<ProcessInfo> all_processes() {
  std::vector<ProcessInfo> processes;
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", no_proc)) {
    if (std::isdigit(entry.path().filename().string().front()) == 0) continue;
    if (const auto process = read_process(entry.path())) processes.push_back(*process);
  }
  return processes;
}

}  // namespace

std::vector<ProcessInfo> process_tree(pid_t root) {
  std::vector<ProcessInfo> processes = all_processes();
  auto outside = std::partition(processes.begin(), processes.end(), [root](const auto& process) {
    return process.pid == root || process.group == root;
  });
  for (auto member = processes.begin(); member != outside; ++member) {
    outside = std::partition(outside, processes.end(),
                             [&](const auto& process) { return process.parent == member->pid; });
  }
  processes.erase(outside, processes.end());
  return processes;
}

}  // namespace lab
