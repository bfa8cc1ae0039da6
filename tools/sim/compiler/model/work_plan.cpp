#include "model/work_plan.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>

#include <array>
#include <cstring>
#include <map>

#include "ir/additions.hpp"
#include "model/costs.hpp"
#include "model/delays.hpp"
#include "model/registers.hpp"

namespace cudasim::compiler {
namespace {

// A GPU has neither our checks nor the branches inside our emulations.
bool exists_only_here(const BasicBlock& block) {
  const auto branches_in_emulation = [](const BasicBlock* before) {
    return emulation_around(*before->getTerminator()) != nullptr;
  };
  return any_of(block, is_in_branch_of_its_own) ||
         any_of(predecessors(&block), branches_in_emulation);
}

// A GPU runs both sides of so short a choice, and picks a result.
bool is_short_choice(const BasicBlock& block) {
  constexpr std::size_t most_instructions = 4;
  const BasicBlock* next = block.getSingleSuccessor();
  const BasicBlock* before = block.getSinglePredecessor();
  return before != nullptr && next != nullptr && next != before &&
         next->getSinglePredecessor() == nullptr && block.size() <= most_instructions &&
         all_of(block,
                [](const Instruction& part) {
                  return part.isTerminator() ||
                         (!isa<LoadInst>(part) && isSafeToSpeculativelyExecute(&part));
                }) &&
         any_of(successors(before), [&](const BasicBlock* other) {
           return other == next || (other != &block && other->getSingleSuccessor() == next);
         });
}

const DILocation* first_place_in(const BasicBlock& block) {
  for (const Instruction& instruction : block) {
    const DILocation* place = instruction.getDebugLoc();
    if (place != nullptr && place->getLine() != 0) return place;
  }
  return nullptr;
}

class WorkPlanner {
 public:
  WorkPlanner(const Routine& routine, Records& records)
      : routine_(routine),
        records_(records),
        regions_(*routine.function, [](const BasicBlock& block) {
          return exists_only_here(block) || is_short_choice(block);
        }) {
    for (BasicBlock* block : regions_.blocks()) {
      if (regions_.region_of(block) != block) continue;
      numbers_[block] = firsts_.size();
      firsts_.push_back(block);
    }
    work_.resize(firsts_.size());
  }

  WorkPlan run(const ArgumentLayout& layout, const DeviceVariables& variables,
               const Machine& machine) {
    const OptimisedCopy copy(routine_, layout, variables, firsts_, machine);
    const MachineCode code(copy);
    charge_emulations();
    charge_machine_code(code);
    find_joins(code);
    plan_.registers = estimate_registers(code);
    write_regions();
    return plan_;
  }

 private:
  struct RegionWork {
    MapVector<Constant*, Effort> lines;
    Delay delay;
  };

  // A block of machine code runs once for each `copies` runs of a region.
  struct Share {
    std::size_t region = 0;
    unsigned copies = 0;
  };

  Constant* line_or_start(const DILocation* place, std::size_t region) {
    if (place == nullptr || place->getLine() == 0) place = first_place_in(*firsts_[region]);
    const DISubprogram* function = routine_.function->getSubprogram();
    return place != nullptr || function == nullptr
               ? records_.line(place)
               : records_.line(function->getFile(), function->getLine());
  }

  void charge_emulations() {
    DenseSet<const DILocation*> calls;
    for (const BasicBlock* block : regions_.blocks()) {
      for (const Instruction& instruction : *block) {
        const DILocation* inside = emulation_around(instruction);
        if (inside == nullptr || !calls.insert(inside->getInlinedAt()).second) continue;
        const std::size_t region = numbers_[regions_.region_of(block)];
        const Effort effort = effort_of_emulated(*inside->getScope()->getSubprogram());
        work_[region].lines[line_or_start(inside->getInlinedAt(), region)].add(effort);
        work_[region].delay.cycles += effort.instructions;
      }
    }
  }

  // Each probe, with the machine code's region that holds it.
  static auto probes_in(const MachineCode& code) {
    std::vector<std::pair<const BasicBlock*, std::size_t>> probes;
    for (const BasicBlock* block : code.regions.blocks()) {
      for (const Instruction& instruction : *block) {
        if (const auto region = OptimisedCopy::probe_in(instruction))
          probes.emplace_back(code.regions.region_of(block), *region);
      }
    }
    return probes;
  }

  // The probe with the fewest copies tells best how often a block runs.
  static DenseMap<const BasicBlock*, Share> shares_of(const MachineCode& code) {
    const auto probes = probes_in(code);
    DenseMap<std::size_t, unsigned> copies;
    for (const auto& probe : probes) ++copies[probe.second];
    DenseMap<const BasicBlock*, Share> shares;
    for (const auto& [first, region] : probes) {
      Share& share = shares[first];
      if (share.copies == 0 || copies[region] < share.copies) share = {region, copies[region]};
    }
    // A loop can begin with a short choice, which has no probe. It runs as often as what follows.
    for (const auto& [first, region] : probes) {
      if (const Loop* loop = code.regions.loops.getLoopFor(first))
        shares.try_emplace(loop->getHeader(), shares.lookup(first));
    }
    for (const BasicBlock* block : code.regions.blocks()) {
      Share share = shares.lookup(code.regions.region_of(block));
      if (share.copies == 0) share = shares.lookup(code.regions.dominator_of(block));
      shares[block] = share;
    }
    return shares;
  }

  void charge_machine_code(const MachineCode& code) {
    const auto shares = shares_of(code);
    const auto delays = delays_of(code);
    for (const BasicBlock* block : code.regions.blocks()) {
      const auto [region, copies] = shares.lookup(block);
      const double part = 1.0 / std::max(copies, 1U);
      work_[region].delay.add(delays.lookup(block), part);
      const DILocation* place = nullptr;
      for (const Instruction& instruction : *block) {
        const Instruction* origin = code.copy.origin_of(instruction);
        if (origin != nullptr && origin->getDebugLoc() && origin->getDebugLoc().getLine() != 0)
          place = origin->getDebugLoc();
        const Effort effort = code.effort(instruction);
        if (effort.instructions > 0 || effort.flops > 0)
          work_[region].lines[line_or_start(place, region)].add(effort, part);
      }
    }
  }

  // An access of the source is counted as most of its copies are.
  void find_joins(const MachineCode& code) {
    std::map<std::pair<const Instruction*, std::uint64_t>, unsigned> copies;
    for (const Instruction& access : instructions(code.copy.function())) {
      const Instruction* origin = code.copy.origin_of(access);
      if (!isa<LoadInst, StoreInst>(access) || origin == nullptr) continue;
      const std::uint64_t bytes = code.addressing(access).joined_bytes;
      std::uint64_t& usual = plan_.joined_bytes[origin];
      if (++copies[{origin, bytes}] > copies[{origin, usual}]) usual = bytes;
    }
  }

  template <typename Numbers>
  Constant* doubles(const Numbers& numbers) const {
    std::array<double, sizeof numbers / sizeof(double)> fields{};
    std::memcpy(fields.data(), &numbers, sizeof numbers);
    return ConstantDataArray::get(routine_.function->getContext(), fields);
  }

  // Of an `if` and its `else`, only the first to have a record counts the branch.
  Constant* branch_before(const BasicBlock* first, std::size_t region) {
    const BasicBlock* before = regions_.dominator_of(first);
    if (before == nullptr || !counted_branches_.insert(before).second) return records_.null();
    return line_or_start(before->getTerminator()->getDebugLoc(), region);
  }

  // A region that costs nothing needs no record, and so takes no time to count.
  void write_regions() {
    std::vector<Constant*> nearest(firsts_.size());
    for (std::size_t region = 0; region < firsts_.size(); ++region) {
      const BasicBlock* first = firsts_[region];
      const BasicBlock* before = regions_.dominator_of(first);
      Constant* outer =
          before != nullptr ? nearest[numbers_[regions_.region_of(before)]] : records_.null();
      nearest[region] = outer;
      if (work_[region].lines.empty()) continue;
      std::vector<Constant*> lines;
      for (const auto& [line, effort] : work_[region].lines)
        lines.push_back(records_.record<LineEffort>({line, doubles(effort)}));
      nearest[region] = records_.store(
          records_.record<CodeRegion>({records_.table(lines), doubles(work_[region].delay), outer,
                                       branch_before(first, region), records_.word(0)}),
          true);
      // The entry block is run once for all threads.
      plan_.regions[before != nullptr ? first : first->getSingleSuccessor()] = nearest[region];
    }
  }

  const Routine& routine_;
  Records& records_;
  Regions regions_;
  std::vector<BasicBlock*> firsts_;
  DenseMap<const BasicBlock*, std::size_t> numbers_;
  std::vector<RegionWork> work_;
  DenseSet<const BasicBlock*> counted_branches_;
  WorkPlan plan_;
};

}  // namespace

WorkPlan plan_work(const Routine& routine, const ArgumentLayout& layout,
                   const DeviceVariables& variables, const Machine& machine, Records& records) {
  return WorkPlanner(routine, records).run(layout, variables, machine);
}

}  // namespace cudasim::compiler
