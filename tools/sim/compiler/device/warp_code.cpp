#include "device/warp_code.hpp"

#include <map>

#include "device/saved_values.hpp"
#include "device/unchecked.hpp"
#include "device/wide_stretch.hpp"

namespace cudasim::compiler {
namespace {

// Vectors of 32 are slow to compile, so a kernel has warp code for no more instructions than this.
constexpr std::size_t most_instructions_to_widen = 2000;

bool can_meet_in_vectors(Wait wait) {
  return wait >= Wait::shuffle && wait < Wait::in_step && wait != Wait::match;
}

// What the lanes get from a wait. Null for a shuffle whose sources are not known yet.
Value* exchange(Builder& builder, const Cut& cut, WideValues& values) {
  Value* brought = values.vector_of(cut.value->getValueOperand());
  const auto for_all = [&](Value* result) {
    return builder.CreateVectorSplat(lanes_in_a_warp, result);
  };
  switch (cut.wait) {
    case Wait::shuffle: {
      auto* sources = dyn_cast<Constant>(values.vector_of(cut.source->getValueOperand()));
      const bool are_known =
          sources != nullptr && ShuffleVectorInst::isValidOperands(brought, brought, sources);
      return are_known ? builder.CreateShuffleVector(brought, brought, sources) : nullptr;
    }
    case Wait::ballot:
      return for_all(builder.CreateBitCast(builder.CreateIsNotNull(brought), builder.getInt32Ty()));
    case Wait::add:
      return for_all(builder.CreateAddReduce(brought));
    case Wait::min:
      return for_all(builder.CreateIntMinReduce(brought));
    case Wait::max:
      return for_all(builder.CreateIntMaxReduce(brought));
    case Wait::bit_and:
      return for_all(builder.CreateAndReduce(brought));
    case Wait::bit_or:
      return for_all(builder.CreateOrReduce(brought));
    default:
      return for_all(builder.CreateXorReduce(brought));
  }
}

// Whether each lane names the whole warp, or else whichever lanes come.
Value* name_the_whole_warp(Builder& builder, const Cut& cut, WideValues& values) {
  Value* masks = values.vector_of(cut.mask->getValueOperand());
  if (isa<ConstantAggregateZero>(masks)) return builder.getTrue();
  return are_all_set(builder, builder.CreateIsNull(builder.CreateNot(masks)));
}

// A value that all threads have in common is loaded in the entry block, and only used here.
SetVector<LoadInst*> slot_loads(BasicBlock& start) {
  SetVector<LoadInst*> loads;
  const auto note = [&](Value* value) {
    auto* load = dyn_cast<LoadInst>(value);
    if (load != nullptr && slot_of(*load) != nullptr) loads.insert(load);
  };
  for (Instruction& instruction : start) {
    note(&instruction);
    for_each(instruction.operand_values(), note);
  }
  return loads;
}

std::vector<StoreInst*> slot_stores(const Cut& cut) {
  std::vector<StoreInst*> stores;
  for (Instruction& instruction : *cut.before) {
    if (isa<StoreInst>(instruction) && slot_of(instruction) != nullptr)
      stores.push_back(cast<StoreInst>(&instruction));
  }
  return stores;
}

class WarpCode {
 public:
  WarpCode(const Routine& routine, const Cuts& cuts)
      : routine_(routine), cuts_(cuts), builder_(routine.function->getContext()) {}

  BasicBlock* build(ArrayRef<Stretch> stretches, BasicBlock* thread_loops, BasicBlock* done) {
    choose_parts(stretches);
    if (parts_.empty()) return thread_loops;
    BasicBlock* const begin = new_block();
    BasicBlock* const warps = new_block();
    next_warp_ = new_block();
    Function& function = *routine_.function;

    builder_.SetInsertPoint(begin);
    Value* first = builder_.CreateZExt(function.getArg(2), builder_.getInt64Ty());
    Value* end = builder_.CreateZExt(function.getArg(3), builder_.getInt64Ty());
    Value* row_length = routine_.field(builder_, offsetof(Block, size), builder_.getInt32Ty());
    Value* lengths = builder_.CreateOr({function.getArg(2), function.getArg(3), row_length});
    builder_.CreateCondBr(builder_.CreateIsNull(builder_.CreateAnd(lengths, lanes_in_a_warp - 1)),
                          warps, thread_loops);

    builder_.SetInsertPoint(warps);
    first_thread_ = builder_.CreatePHI(first->getType(), 2);
    SwitchInst* by_point = builder_.CreateSwitch(function.getArg(1), thread_loops);

    builder_.SetInsertPoint(next_warp_);
    Value* following = builder_.CreateAdd(first_thread_, builder_.getInt64(lanes_in_a_warp));
    builder_.CreateCondBr(builder_.CreateICmpULT(following, end), warps, done);
    first_thread_->addIncoming(first, begin);
    first_thread_->addIncoming(following, next_warp_);

    for (const auto& [point, part] : parts_) {
      by_point->addCase(builder_.getInt32(point), take_from_scheduler(part));
      run_part(point, part);
    }
    return begin;
  }

 private:
  // A stretch that has warp code.
  struct Part {
    std::vector<BasicBlock*> order;
    BasicBlock* code;
  };

  // Only forwards, so that in a loop the other warps get their turn.
  bool may_go_on(std::size_t from, std::size_t to) const {
    return to > from && can_meet_in_vectors(cuts_.all()[to - 1].wait);
  }

  // Those on both sides of a wait that vectors can serve.
  void choose_parts(ArrayRef<Stretch> stretches) {
    std::size_t instructions = 0;
    for (std::size_t from = 0; from < stretches.size(); ++from) {
      for (const BasicBlock* block : stretches[from]) {
        const std::size_t to = cuts_.point_after(block);
        if (!may_go_on(from, to) || instructions > most_instructions_to_widen) continue;
        const std::map<std::size_t, std::vector<BasicBlock*>> orders{
            {from, order_for_widening(stretches[from], cuts_)},
            {to, order_for_widening(stretches[to], cuts_)}};
        if (orders.at(from).empty() || orders.at(to).empty()) continue;
        for (const auto& [point, order] : orders) {
          if (parts_.count(point) != 0) continue;
          parts_[point] = {order, new_block()};
          for (const BasicBlock* member : order) instructions += member->size();
        }
      }
    }
  }

  BasicBlock* take_from_scheduler(const Part& part) {
    BasicBlock* const block = new_block();
    builder_.SetInsertPoint(block);
    builder_.SetCurrentDebugLocation({});
    WideValues values(routine_, builder_, first_thread_);
    for (LoadInst* load : slot_loads(*part.order.front())) {
      LoadInst* wide = builder_.CreateAlignedLoad(wide_type(load->getType()),
                                                  entries_of_warp(*load, values), load->getAlign());
      mark_as_bookkeeping(wide);
      builder_.CreateStore(wide, held(*load));
    }
    builder_.CreateBr(part.code);
    return block;
  }

  void run_part(std::size_t point, const Part& part) {
    builder_.SetInsertPoint(part.code);
    WideValues values(routine_, builder_, first_thread_);
    for (LoadInst* load : slot_loads(*part.order.front()))
      values.set(load, builder_.CreateLoad(wide_type(load->getType()), held(*load)));
    const Arrivals arrivals = widen_stretch(part.order, cuts_, builder_, values);
    for (const auto& [next, mask] : arrivals) {
      if (may_go_on(point, next) && parts_.count(next) != 0) go_on_if_all_meet(next, mask, values);
    }
    hand_to_scheduler(arrivals, values);
  }

  void go_on_if_all_meet(std::size_t point, Value* arrived, WideValues& values) {
    const Cut& cut = cuts_.all()[point - 1];
    Value* results = exchange(builder_, cut, values);
    if (results == nullptr) return;
    BasicBlock* const meeting = new_block();
    BasicBlock* const otherwise = new_block();
    builder_.CreateCondBr(builder_.CreateLogicalAnd(are_all_set(builder_, arrived),
                                                    name_the_whole_warp(builder_, cut, values)),
                          meeting, otherwise);
    builder_.SetInsertPoint(meeting);
    for (StoreInst* store : slot_stores(cut))
      builder_.CreateStore(values.vector_of(store->getValueOperand()), held(*store));
    if (cut.result != nullptr) builder_.CreateStore(results, held(*cut.result));
    builder_.CreateBr(parts_.at(point).code);
    builder_.SetInsertPoint(otherwise);
  }

  // A lane stores all that it still needs at every cut, so the rest of its slots may take anything.
  void hand_to_scheduler(const Arrivals& arrivals, WideValues& values) {
    MapVector<const MDNode*, std::pair<StoreInst*, Value*>> slots;
    Type* const points_type = wide_type(builder_.getInt16Ty());
    Value* points = Constant::getNullValue(points_type);
    for (const auto& [point, mask] : arrivals) {
      points = builder_.CreateSelect(mask, ConstantInt::get(points_type, point), points);
      for (StoreInst* store : slot_stores(cuts_.all()[point - 1])) {
        Value* own = values.vector_of(store->getValueOperand());
        Value* others = slots.lookup(slot_of(*store)).second;
        slots[slot_of(*store)] = {
            store, others != nullptr ? builder_.CreateSelect(mask, own, others) : own};
      }
    }
    for (const auto& slot : slots) {
      const auto [store, vector] = slot.second;
      mark_as_bookkeeping(
          builder_.CreateAlignedStore(vector, entries_of_warp(*store, values), store->getAlign()));
    }
    mark_as_bookkeeping(builder_.CreateAlignedStore(
        points,
        routine_.entry_for(builder_, first_thread_, offsetof(Block, next_point),
                           builder_.getInt16Ty()),
        Align(alignof(std::uint16_t))));
    builder_.CreateBr(next_warp_);
  }

  // The address of lane 0's entry in the array of a slot.
  Value* entries_of_warp(Instruction& access, WideValues& values) {
    Value* array = cast<GetElementPtrInst>(getLoadStorePointerOperand(&access))->getOperand(0);
    return builder_.CreateInBoundsGEP(getLoadStoreType(&access),
                                      values.in_lane(array, builder_.getInt32(0)), first_thread_);
  }

  // The variable that stands in for a slot on the way from one part to the next.
  AllocaInst* held(Instruction& access) {
    AllocaInst*& variable = held_[slot_of(access)];
    if (variable == nullptr)
      variable = routine_.at_entry().CreateAlloca(wide_type(getLoadStoreType(&access)));
    return variable;
  }

  BasicBlock* new_block() const {
    return BasicBlock::Create(builder_.getContext(), "", routine_.function);
  }

  const Routine& routine_;
  const Cuts& cuts_;
  Builder builder_;
  std::map<std::size_t, Part> parts_;  // by their points
  DenseMap<const MDNode*, AllocaInst*> held_;
  PHINode* first_thread_ = nullptr;
  BasicBlock* next_warp_ = nullptr;
};

}  // namespace

BasicBlock* add_warp_code(const Routine& routine, const Cuts& cuts, ArrayRef<Stretch> stretches,
                          BasicBlock* thread_loops, BasicBlock* done) {
  return WarpCode(routine, cuts).build(stretches, thread_loops, done);
}

}  // namespace cudasim::compiler
