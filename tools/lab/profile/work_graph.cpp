#include "profile/work_graph.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace lab {

bool is_work(const TimelineEntry& entry) {
  return entry.kind != "event_record" && entry.kind != "stream_wait" && entry.kind != "mark";
}

std::vector<Work> work_graph(const std::vector<TimelineEntry>& timeline, std::size_t most) {
  using Indices = std::set<std::size_t>;
  std::vector<Work> graph;
  std::map<std::uint64_t, Indices> ended_with;  // by id: the work that is over when that entry is
  for (const TimelineEntry& entry : timeline) {
    if (graph.size() == most) break;
    Indices earlier;
    for (const std::uint64_t id : entry.after) {
      earlier.insert(ended_with[id].begin(), ended_with[id].end());
    }
    if (is_work(entry)) {
      Work work{&entry, {}, 0};
      Indices direct = earlier;
      for (const std::size_t index : earlier) {
        for (const std::size_t implied : graph[index].after) direct.erase(implied);
        work.step = std::max(work.step, graph[index].step + 1);
      }
      work.after.assign(direct.begin(), direct.end());
      earlier.insert(graph.size());
      graph.push_back(std::move(work));
    }
    ended_with[entry.id] = std::move(earlier);
  }
  return graph;
}

}  // namespace lab
