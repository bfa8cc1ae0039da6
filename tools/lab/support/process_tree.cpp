#include "support/process_tree.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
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

// Most processes are the kernel's, in group 0, which no descendant of another group can join.
// Asking for the group costs far less than reading the file.
std::vector<ProcessInfo> possible_descendants(pid_t root) {
  const bool skips_group_zero = getpgid(root) > 0;
  std::vector<ProcessInfo> processes;
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", no_proc)) {
    const pid_t pid = std::atoi(entry.path().filename().c_str());
    if (pid == 0 || (skips_group_zero && getpgid(pid) == 0)) continue;
    if (const auto process = read_process(entry.path())) processes.push_back(*process);
  }
  return processes;
}

}  // namespace

std::vector<ProcessInfo> process_tree(pid_t root) {
  std::vector<ProcessInfo> processes = possible_descendants(root);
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
