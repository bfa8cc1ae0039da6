#include "device/thread_loops.hpp"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

#include "device/saved_values.hpp"
#include "device/sites.hpp"
#include "device/stretches.hpp"
#include "device/unchecked.hpp"
#include "device/warp_code.hpp"
#include "ir/additions.hpp"

namespace cudasim::compiler {
namespace {

// Waits in branches make stretches overlap. Past this much code, parking is the lesser evil.
constexpr std::size_t most_growth = 8;
constexpr std::size_t small_kernel = 4000;

class ThreadLoops {
 public:
  ThreadLoops(const Routine& routine, LoopStyle style, Records& records)
      : routine_(routine), function_(*routine.function), style_(style), records_(records) {}

  Constant* build() {
    removeUnreachableBlocks(function_);
    std::vector<CallInst*> waits = style_.cuts ? split_at_waits() : std::vector<CallInst*>();
    std::vector<Constant*> sites;
    for (const auto& [wait, cut] : zip(waits, cuts_.all())) sites.push_back(hand_over(*wait, cut));
    const std::uint64_t local_bytes = waits.empty() ? 0 : give_threads_their_locals(routine_);
    const std::uint64_t saved_bytes = save_values_across(routine_, cuts_.all(), !style_.is_checked);
    make_loops();
    promote_locals(function_);
    drop_needless_saves(function_);
    if (!style_.is_checked) declare_parallel(function_, turns_without_calls_);
    return records_.record<KernelCode>(
        {&function_, write_points(sites), records_.word(saved_bytes), records_.word(local_bytes)});
  }

 private:
  Constant* write_points(ArrayRef<Constant*> sites) const {
    std::vector<Constant*> points{records_.record<Point>({records_.null(), records_.table({})})};
    for (std::size_t i = 0; i < sites.size(); ++i) {
      std::vector<Constant*> values;
      for (const auto& [offset, bytes] : cuts_.all()[i].common_values)
        values.push_back(
            records_.record<CommonValue>({records_.word(offset), records_.word(bytes)}));
      points.push_back(records_.record<Point>({sites[i], records_.table(values)}));
    }
    return records_.table(points)->getAggregateElement(0U);
  }

  bool can_cut() const {
    std::size_t instructions = 0;
    for (const Stretch& stretch : cuts_.stretches_of(function_)) {
      for (const BasicBlock* block : stretch) instructions += block->size();
    }
    std::uint64_t local_bits = 0;
    for (const AllocaInst* local : all_of_kind<AllocaInst>(function_)) {
      if (!local->isStaticAlloca()) return false;
      local_bits += *local->getAllocationSizeInBits(function_.getParent()->getDataLayout());
    }
    return local_bits / 8 <= most_local_bytes / 2 &&
           instructions <=
               std::max<std::size_t>(most_growth * function_.getInstructionCount(), small_kernel);
  }

  std::vector<CallInst*> split_at_waits() {
    std::vector<CallInst*> waits = all_of_kind<CallInst>(function_);
    erase_if(waits, [](const CallInst* call) { return !wait_made_by(*call); });
    for (CallInst* wait : waits) cuts_.add(*wait);
    if (can_cut()) return waits;
    cuts_ = {};
    return {};
  }

  // Does what cudasim_wait would, but for the waiting. Returns the site.
  Constant* hand_over(CallInst& wait, Cut& cut) {
    Constant* site = take_announcement(wait);
    Builder builder(&wait);
    const auto entry = [&](std::size_t array, Type* type) {
      return routine_.entry_for(
          builder, builder.CreateZExt(ask_for(builder, ThreadFact::linear), builder.getInt64Ty()),
          array, type);
    };
    const auto pass = [&](unsigned argument, std::size_t array) {
      Value* value = wait.getArgOperand(argument);
      StoreInst* store = builder.CreateStore(value, entry(array, value->getType()));
      mark_as_slot(*store, SlotPlace::block, array);
      return store;
    };
    if (cut.wait > Wait::counting_barrier) cut.mask = pass(1, offsetof(Block, mask));
    if (cut.wait != Wait::barrier) cut.value = pass(2, offsetof(Block, value));
    if (cut.wait == Wait::shuffle || cut.wait > Wait::in_step)
      cut.source = pass(3, offsetof(Block, source));
    if (!wait.use_empty()) {
      builder.SetInsertPoint(&*cut.after->getFirstInsertionPt());
      cut.result =
          builder.CreateLoad(wait.getType(), entry(offsetof(Block, result), wait.getType()));
      mark_as_slot(*cut.result, SlotPlace::block, offsetof(Block, result));
      wait.replaceAllUsesWith(cut.result);
    }
    wait.eraseFromParent();
    return site;
  }

  static std::vector<CallInst*> calls_out_of(const Stretch& stretch) {
    std::vector<CallInst*> calls;
    for (BasicBlock* block : stretch) {
      for (Instruction& instruction : *block) {
        auto* call = dyn_cast<CallInst>(&instruction);
        if (call != nullptr && leaves_the_routine(*call)) calls.push_back(call);
      }
    }
    return calls;
  }

  // Returns its first block. Where it would end or wait, it goes to `next_thread` instead.
  BasicBlock* copy_stretch(const Stretch& stretch, PHINode& next_point) {
    ValueToValueMapTy copies;
    SmallVector<BasicBlock*> blocks;
    for (BasicBlock& block : function_) {  // in their own order, which the machine code keeps
      if (stretch.contains(&block)) blocks.push_back(&block);
    }
    for (BasicBlock*& block : blocks) {
      BasicBlock* copy = CloneBasicBlock(block, copies, "", &function_);
      for (PHINode& phi : copy->phis()) {
        for (unsigned i = phi.getNumIncomingValues(); i-- > 0;) {
          if (!stretch.contains(phi.getIncomingBlock(i))) phi.removeIncomingValue(i, false);
        }
      }
      if (cuts_.point_after(block) != 0 || isa<ReturnInst>(copy->getTerminator())) {
        next_point.addIncoming(ConstantInt::get(next_point.getType(), cuts_.point_after(block)),
                               copy);
        ReplaceInstWithInst(copy->getTerminator(), BranchInst::Create(next_point.getParent()));
      }
      copies[block] = copy;
      block = copy;
    }
    remapInstructionsInBlocks(blocks, copies);
    return cast<BasicBlock>(copies[stretch.front()]);
  }

  // The threads of one row differ only in x, so a row is a loop that can use vectors.
  BasicBlock* make_loop(const Stretch& stretch, BasicBlock* before, BasicBlock* done) {
    const auto new_block = [&] {
      return BasicBlock::Create(function_.getContext(), "", &function_);
    };
    BasicBlock* const rows = new_block();
    BasicBlock* const threads = new_block();
    BasicBlock* const next_thread = new_block();
    BasicBlock* const next_row = new_block();
    Builder builder(rows);
    Type* const wide = builder.getInt64Ty();
    PHINode* row_first = builder.CreatePHI(wide, 2);
    Value* first_x = thread_index(routine_, builder, row_first, ThreadFact::x);
    set_fact(builder, ThreadFact::y, thread_index(routine_, builder, row_first, ThreadFact::y));
    set_fact(builder, ThreadFact::z, thread_index(routine_, builder, row_first, ThreadFact::z));
    Value* rest_of_row = builder.CreateZExt(builder.CreateSub(row_length_, first_x), wide);
    Value* row_end = builder.CreateBinaryIntrinsic(Intrinsic::umin,
                                                   builder.CreateAdd(row_first, rest_of_row), end_);
    builder.CreateBr(threads);

    builder.SetInsertPoint(threads);
    PHINode* thread = builder.CreatePHI(wide, 2);
    PHINode* x = builder.CreatePHI(builder.getInt32Ty(), 2);
    builder.CreateStore(thread, linear_);
    set_fact(builder, ThreadFact::x, x);
    if (style_.is_checked) name_thread(routine_, builder, ask_for(builder, ThreadFact::linear));
    PHINode* next_point = Builder(next_thread).CreatePHI(builder.getInt16Ty(), 2);
    builder.CreateBr(copy_stretch(stretch, *next_point));

    builder.SetInsertPoint(next_thread);
    mark_as_bookkeeping(builder.CreateStore(
        next_point,
        routine_.entry_for(builder, thread, offsetof(Block, next_point), next_point->getType())));
    Value* following = builder.CreateAdd(thread, builder.getInt64(1), "", true, true);
    x->addIncoming(first_x, rows);
    x->addIncoming(builder.CreateAdd(x, builder.getInt32(1), "", true, true), next_thread);
    Value* end = end_;
    if (any_of(calls_out_of(stretch), may_park)) {
      end = builder.CreateZExt(routine_.field(builder, offsetof(Block, end), builder.getInt32Ty()),
                               wide);
      row_end = builder.CreateBinaryIntrinsic(Intrinsic::umin, row_end, end);
    }
    BranchInst* turn =
        builder.CreateCondBr(builder.CreateICmpULT(following, row_end), threads, next_row);
    if (calls_out_of(stretch).empty()) turns_without_calls_.push_back(turn);
    thread->addIncoming(row_first, rows);
    thread->addIncoming(following, next_thread);

    builder.SetInsertPoint(next_row);
    builder.CreateCondBr(builder.CreateICmpULT(following, end), rows, done);
    row_first->addIncoming(first_, before);
    row_first->addIncoming(following, next_row);
    return rows;
  }

  static bool may_park(const CallInst* call) { return !call->doesNotReturn() && !is_check(*call); }

  void set_fact(Builder& builder, ThreadFact fact, Value* value) {
    builder.CreateStore(value, facts_[fact]);
  }

  void make_loops() {
    const std::vector<Stretch> stretches = cuts_.stretches_of(function_);
    BasicBlock* const loops = BasicBlock::Create(function_.getContext(), "", &function_);
    BasicBlock* const done = BasicBlock::Create(function_.getContext(), "", &function_);
    BasicBlock* begin = loops;
    if (!style_.is_checked) {
      const std::vector<CallInst*> calls = all_of_kind<CallInst>(function_);
      begin = add_warp_code(routine_, cuts_, stretches, loops, done);
      for (CallInst* call : calls) {
        Builder before(call);
        if (leaves_the_routine(*call))
          name_thread(routine_, before, ask_for(before, ThreadFact::linear));
      }
    }
    Builder entry = routine_.at_entry();
    linear_ = entry.CreateAlloca(entry.getInt64Ty());
    for (const ThreadFact fact : {ThreadFact::x, ThreadFact::y, ThreadFact::z})
      facts_[fact] = entry.CreateAlloca(entry.getInt32Ty());
    first_ = entry.CreateZExt(function_.getArg(2), entry.getInt64Ty());
    end_ = entry.CreateZExt(function_.getArg(3), entry.getInt64Ty());
    row_length_ = routine_.field(entry, offsetof(Block, size), entry.getInt32Ty());

    Builder(done).CreateRetVoid();
    SwitchInst* by_point = Builder(loops).CreateSwitch(function_.getArg(1), done);
    for (std::size_t point = 0; point < stretches.size(); ++point)
      by_point->addCase(entry.getInt32(point), make_loop(stretches[point], loops, done));
    function_.getEntryBlock().getTerminator()->setSuccessor(0, begin);
    removeUnreachableBlocks(function_);
    bind_facts();
  }

  void bind_facts() {
    // A widened thread number is the loop's own counter, which the optimiser must see.
    for (ZExtInst* widened : all_of_kind<ZExtInst>(function_)) {
      const Value& narrow = *widened->getOperand(0);
      if (is_thread_fact(narrow) && fact_of(narrow) == ThreadFact::linear &&
          widened->getType()->isIntegerTy(64))
        ReplaceInstWithInst(widened,
                            new LoadInst(widened->getType(), linear_, "", false, Align(8)));
    }
    bind_thread_facts(function_, [&](Builder& builder, ThreadFact fact) -> Value* {
      if (fact != ThreadFact::linear) return builder.CreateLoad(builder.getInt32Ty(), facts_[fact]);
      return builder.CreateTrunc(builder.CreateLoad(builder.getInt64Ty(), linear_),
                                 builder.getInt32Ty());
    });
  }

  const Routine& routine_;
  Function& function_;
  LoopStyle style_;
  Records& records_;
  Cuts cuts_;
  std::vector<BranchInst*> turns_without_calls_;
  Value* linear_ = nullptr;
  std::map<ThreadFact, Value*> facts_;
  Value* first_ = nullptr;
  Value* end_ = nullptr;
  Value* row_length_ = nullptr;
};

}  // namespace

Constant* loop_over_threads(const Routine& routine, LoopStyle style, Records& records) {
  return ThreadLoops(routine, style, records).build();
}

void bind_to_running_thread(const Routine& routine) {
  Builder entry = routine.at_entry();
  Value* thread = routine.field(entry, offsetof(Block, thread), entry.getInt32Ty());
  bind_thread_facts(*routine.function, [&](Builder& builder, ThreadFact fact) {
    return fact == ThreadFact::linear ? thread : thread_index(routine, builder, thread, fact);
  });
}

}  // namespace cudasim::compiler
