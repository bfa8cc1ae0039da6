// How much one thread reads and writes in each buffer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "../observer.hpp"
#include "launch_record.hpp"

namespace cudasim::counters {

class ThreadBytes {
 public:
  void add(const ObservedAccess& access) {
    Entry& entry = entry_of(access.buffer);
    if (access.kind != AccessKind::store) entry.read += access.bytes;
    if (access.kind != AccessKind::load) entry.written += access.bytes;
  }

  // When the thread has ended.
  void move_into(std::map<std::uint32_t, BufferUse>& buffers) {
    for (const Entry& entry : entries_) {
      BufferUse& use = buffers[entry.buffer];
      use.bytes_read += entry.read;
      use.bytes_written += entry.written;
      use.reading_threads += entry.read != 0 ? 1 : 0;
      use.writing_threads += entry.written != 0 ? 1 : 0;
      use.most_bytes_by_one_thread =
          std::max(use.most_bytes_by_one_thread, entry.read + entry.written);
    }
    entries_.clear();
  }

 private:
  struct Entry {
    std::uint32_t buffer;
    std::uint64_t read;
    std::uint64_t written;
  };

  Entry& entry_of(std::uint32_t buffer) {
    for (Entry& entry : entries_) {
      if (entry.buffer == buffer) return entry;
    }
    return entries_.emplace_back(Entry{buffer, 0, 0});
  }

  std::vector<Entry> entries_;
};

}  // namespace cudasim::counters
