#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace lab {

struct ProcessInfo {
  pid_t pid = 0;
  pid_t parent = 0;
  pid_t group = 0;
  std::size_t resident_bytes = 0;
};

// The process, the group that it leads, and their descendants.
std::vector<ProcessInfo> process_tree(pid_t root);

}  // namespace lab
