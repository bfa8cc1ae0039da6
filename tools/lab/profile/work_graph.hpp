// The copies, kernels and host waits of a timeline, and what each has to wait for.
#pragma once

#include <cstddef>
#include <vector>

#include "build/report.hpp"

namespace lab {

struct Work {
  const TimelineEntry* entry = nullptr;
  // Indices of earlier work. Waits through events are followed to the work behind them, and a wait
  // that another one implies is left out.
  std::vector<std::size_t> after;
  std::size_t step = 0;  // the earliest at which it can run, if all work took one step
};

// Whether it is drawn: events, and waits for them on a stream, only become arrows.
bool is_work(const TimelineEntry& entry);

// The first `most` pieces of work. Waits for entries that are not in `timeline` are dropped.
std::vector<Work> work_graph(const std::vector<TimelineEntry>& timeline, std::size_t most);

}  // namespace lab
