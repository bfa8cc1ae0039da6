#include "checks/visits.hpp"

#include <algorithm>
#include <array>

#include "memory/address_space.hpp"

namespace cudasim {
namespace {

using VisitNumber = std::uint32_t;

// A bound on memory. When it is reached, all history is forgotten.
constexpr VisitNumber most_visits = 1 << 20;
std::array<Visit, most_visits> visits;
std::array<VisitNumber, 4096> latest_visit_by_site;

struct Marks {
  VisitNumber next = 1;
  VisitNumber launch = 1, block = 1, phase = 1;  // the first visit of each
  VisitNumber published = 0, received = 0;
  OperationId operation = 0;
  std::uint64_t block_serial = 0, phase_serial = 0;
} marks;

void follow_the_scheduler() {
  if (marks.phase_serial == running.phase_serial) return;
  marks.phase_serial = running.phase_serial;
  marks.phase = marks.next;
  if (marks.block_serial == running.block_serial) return;
  marks.block_serial = running.block_serial;
  marks.block = marks.next;
  marks.received = 0;
  if (marks.operation == running.operation) return;
  marks.operation = running.operation;
  marks.launch = marks.next;
}

[[gnu::noinline]] void forget_all_visits() {
  for (Buffer& buffer : all_buffers()) {
    buffer.reads.forget();
    buffer.writes.forget();
  }
  latest_visit_by_site.fill(0);
  marks = {};
  follow_the_scheduler();
}

bool has_met_since(const Thread& other, const Visit& visit) {
  const Thread& self = *running.thread;
  return other.warp() == self.warp() &&
         std::min(other.warp_meetings, self.warp_meetings) > visit.warp_meetings;
}

}  // namespace

const Visit& visit_of(Stamp stamp) { return visits[stamp / limits::threads_per_block]; }

Stamp stamp_now(SiteId site, Manner manner, bool writes) {
  follow_the_scheduler();
  const Thread& thread = *running.thread;
  // One call of memcpy both reads and writes.
  VisitNumber& number =
      latest_visit_by_site[(2 * site + (writes ? 1 : 0)) % latest_visit_by_site.size()];
  if (number < marks.phase || visits[number].site != site ||
      visits[number].warp_meetings != thread.warp_meetings) {
    if (marks.next == most_visits) forget_all_visits();
    number = marks.next++;
    visits[number] = {running.block, running.operation, site, thread.warp_meetings, manner, writes};
  }
  return number * limits::threads_per_block + thread.linear;
}

bool is_concurrent(Stamp earlier, const Buffer& buffer) {
  const VisitNumber number = earlier / limits::threads_per_block;
  if (number >= marks.phase) {
    const Thread& other = running.threads[thread_of(earlier)];
    return &other != running.thread && number >= marks.received &&
           !has_met_since(other, visits[number]);
  }
  if (number == 0 || number >= marks.block || buffer.space == Space::shared) return false;
  if (number >= marks.launch) return number >= marks.received;
  return buffer.has_rival_kernels && !running.clock->covers(visits[number].operation);
}

void publish_accesses() { marks.published = marks.next; }

void receive_published_accesses() {
  follow_the_scheduler();
  marks.received = marks.published;
}

}  // namespace cudasim
