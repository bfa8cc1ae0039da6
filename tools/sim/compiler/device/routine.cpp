#include "device/routine.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/MDBuilder.h>

#include "device/program.hpp"
#include "device/unchecked.hpp"

namespace cudasim::compiler {
namespace {

constexpr const char* thread_fact_name = "cudasim.thread_fact";

// What a pointer parameter points to, as the source declares it. Null where that is not known.
const DIType* pointee_of(const Function& kernel, unsigned parameter) {
  const DITypeRefArray types = kernel.getSubprogram()->getType()->getTypeArray();
  const DIType* type = parameter + 1 < types.size() ? types[parameter + 1] : nullptr;
  while (const auto* derived = dyn_cast_or_null<DIDerivedType>(type)) {
    type = derived->getBaseType();
    if (derived->getTag() == dwarf::DW_TAG_pointer_type) return type;
  }
  return nullptr;
}

bool is_integer(const DIType* type) {
  while (const auto* derived = dyn_cast_or_null<DIDerivedType>(type)) type = derived->getBaseType();
  const auto* basic = dyn_cast_or_null<DIBasicType>(type);
  return basic != nullptr && basic->getEncoding() != dwarf::DW_ATE_float;
}

void add_member_pointers(const DataLayout& sizes, Type* type, std::uint64_t offset,
                         ArgumentLayout& layout) {
  if (type->isPointerTy()) {
    layout.pointers.push_back({offset, 0, true, false});
  } else if (auto* record = dyn_cast<StructType>(type)) {
    for (unsigned i = 0; i < record->getNumElements(); ++i)
      add_member_pointers(sizes, record->getElementType(i),
                          offset + sizes.getStructLayout(record)->getElementOffset(i), layout);
  } else if (auto* array = dyn_cast<ArrayType>(type)) {
    Type* element = array->getElementType();
    for (std::uint64_t i = 0; i < array->getNumElements(); ++i)
      add_member_pointers(sizes, element, offset + i * sizes.getTypeAllocSize(element), layout);
  }
}

bool is_only_read(const Value& pointer) {
  return all_of(pointer.users(), [&](const User* user) {
    if (const auto* copy = dyn_cast<MemTransferInst>(user)) return copy->getRawDest() != &pointer;
    return isa<LoadInst>(user) || (isa<GetElementPtrInst>(user) && is_only_read(*user));
  });
}

// A thread that changes a struct parameter changes its own copy.
Value* struct_argument(const Routine& routine, const Argument& parameter, Value* address) {
  if (is_only_read(parameter)) return address;
  Type* type = parameter.getParamByValType();
  AllocaInst* copy = routine.at_entry().CreateAlloca(type);
  copy->setAlignment(std::max(copy->getAlign(), parameter.getParamAlign().valueOrOne()));
  Builder builder(&*routine.function->getEntryBlock().getSingleSuccessor()->getFirstInsertionPt());
  builder.CreateMemCpy(copy, copy->getAlign(), address, copy->getAlign(),
                       size_of(*copy->getModule(), type));
  return copy;
}

void supply_argument(const Routine& routine, Argument& parameter, const DIType* pointee,
                     ArgumentLayout& layout) {
  const DataLayout& sizes = routine.function->getParent()->getDataLayout();
  const bool is_struct = parameter.hasByValAttr();
  Type* type = is_struct ? parameter.getParamByValType() : parameter.getType();
  const Align alignment =
      is_struct ? std::max(sizes.getPrefTypeAlign(type), parameter.getParamAlign().valueOrOne())
                : sizes.getABITypeAlign(type);
  const std::uint64_t offset = alignTo(layout.bytes, alignment);
  const Parameter before = layout.parameters.empty() ? Parameter{} : layout.parameters.back();
  const std::uint64_t packed_offset =
      alignTo(before.packed_offset + before.bytes,
              is_struct ? parameter.getParamAlign().valueOrOne() : alignment);
  layout.parameters.push_back({offset, sizes.getTypeAllocSize(type), packed_offset});
  layout.bytes = offset + layout.parameters.back().bytes;
  if (is_struct) add_member_pointers(sizes, type, offset, layout);
  if (type->isPointerTy())
    layout.pointers.push_back(
        {offset, element_bytes(pointee), false, parameter.hasNoAliasAttr(), is_integer(pointee)});

  Builder builder = routine.at_entry();
  Value* address = offset_by(builder, routine.arguments, offset);
  parameter.replaceAllUsesWith(is_struct ? struct_argument(routine, parameter, address)
                                         : builder.CreateLoad(type, address));
}

// Leaves the variables alone in the entry block.
void split_off_entry(Function& function) {
  BasicBlock* code = &function.getEntryBlock();
  std::vector<AllocaInst*> locals = all_of_kind<AllocaInst>(function);
  erase_if(locals, [](const AllocaInst* local) { return !local->isStaticAlloca(); });
  Instruction* jump =
      BranchInst::Create(code, BasicBlock::Create(function.getContext(), "", &function, code));
  for (AllocaInst* local : locals) local->moveBefore(jump);
}

// A copy of one of the built-in variables, because the program may take its address.
Value* position_variable(const Routine& routine,
                         function_ref<Value*(Builder&, unsigned axis)> value_of) {
  Type* number = Type::getInt32Ty(routine.function->getContext());
  Value* variable = routine.at_entry().CreateAlloca(ArrayType::get(number, 3));
  Builder builder(&*routine.function->getEntryBlock().getSingleSuccessor()->getFirstInsertionPt());
  for (unsigned axis = 0; axis < 3; ++axis)
    builder.CreateStore(value_of(builder, axis),
                        offset_by(builder, variable, axis * sizeof(unsigned)));
  return variable;
}

void supply_variable(const Routine& routine, StringRef name,
                     function_ref<Value*(Builder&, unsigned axis)> value_of) {
  GlobalVariable* global = routine.function->getParent()->getGlobalVariable(name);
  Value* local = nullptr;
  if (global != nullptr)
    replace_in(*routine.function, *global, [&] {
      return local != nullptr ? local : local = position_variable(routine, value_of);
    });
}

}  // namespace

const PointerInArguments* ArgumentLayout::pointer_loaded_by(const Value& value,
                                                            const Value* arguments) const {
  const auto* load = dyn_cast<LoadInst>(&value);
  APInt offset(64, 0);
  if (load == nullptr || load->getPointerOperand()->stripAndAccumulateConstantOffsets(
                             load->getModule()->getDataLayout(), offset, true) != arguments)
    return nullptr;
  const auto found = find_if(
      pointers, [&](const PointerInArguments& pointer) { return offset == pointer.offset; });
  return found != pointers.end() ? &*found : nullptr;
}

Builder Routine::at_entry() const { return Builder(function->getEntryBlock().getTerminator()); }

Value* Routine::field(Builder& builder, std::size_t offset, Type* type) const {
  return builder.CreateLoad(type, offset_by(builder, block, offset));
}

Value* Routine::entry_for(Builder& builder, Value* thread, std::size_t offset, Type* type) const {
  return builder.CreateInBoundsGEP(type, offset_by(builder, block, offset), thread);
}

Routine make_kernel_routine(Function& kernel, ArgumentLayout& layout) {
  Builder types(kernel.getContext());
  auto* type = FunctionType::get(
      types.getVoidTy(),
      {types.getPtrTy(), types.getInt32Ty(), types.getInt32Ty(), types.getInt32Ty()}, false);
  Function* function = Function::Create(type, GlobalValue::InternalLinkage, "", kernel.getParent());
  function->addFnAttrs(AttrBuilder(kernel.getContext(), kernel.getAttributes().getFnAttrs()));
  function->takeName(&kernel);
  for (BasicBlock& block : make_early_inc_range(kernel)) {
    block.removeFromParent();
    block.insertInto(function);
  }
  split_off_entry(*function);
  Routine routine{function, function->getArg(0)};
  Builder builder = routine.at_entry();
  routine.arguments = routine.field(builder, offsetof(Block, arguments), builder.getPtrTy());
  for (Argument& parameter : kernel.args())
    supply_argument(routine, parameter, pointee_of(kernel, parameter.getArgNo()), layout);
  function->setSubprogram(kernel.getSubprogram());
  kernel.replaceAllUsesWith(function);
  kernel.eraseFromParent();
  return routine;
}

Routine make_function_routine(Function& function) {
  split_off_entry(function);
  Builder builder(function.getEntryBlock().getTerminator());
  return {&function,
          builder.CreateLoad(builder.getPtrTy(),
                             runtime_thread_variable(*function.getParent(), "cudasim_block"))};
}

Value* ask_for(Builder& builder, ThreadFact fact) {
  CallInst* call =
      call_runtime(builder, thread_fact_name, {builder.getInt32(static_cast<unsigned>(fact))},
                   builder.getInt32Ty());
  call->getCalledFunction()->setDoesNotAccessMemory();
  call->getCalledFunction()->addFnAttr(Attribute::WillReturn);
  return call;
}

bool is_thread_fact(const Value& value) { return callee_name(value) == thread_fact_name; }

ThreadFact fact_of(const Value& call) {
  return static_cast<ThreadFact>(
      cast<ConstantInt>(cast<CallInst>(call).getArgOperand(0))->getZExtValue());
}

void bind_thread_facts(Function& function, function_ref<Value*(Builder&, ThreadFact)> value_of) {
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    if (!is_thread_fact(*call)) continue;
    Builder builder(call);
    if (!call->use_empty()) call->replaceAllUsesWith(value_of(builder, fact_of(*call)));
    call->eraseFromParent();
  }
}

Value* thread_index(const Routine& routine, Builder& builder, Value* thread, ThreadFact fact) {
  const std::size_t axis = static_cast<std::size_t>(fact) - static_cast<std::size_t>(ThreadFact::x);
  Type* triple = ArrayType::get(builder.getInt32Ty(), 3);
  LoadInst* index = builder.CreateLoad(
      builder.getInt32Ty(),
      routine.entry_for(builder, thread, offsetof(Block, thread_index) + axis * sizeof(unsigned),
                        triple));
  index->setMetadata(LLVMContext::MD_range,
                     MDBuilder(builder.getContext())
                         .createRange(APInt(32, 0), APInt(32, most_threads_in_a_block)));
  mark_as_bookkeeping(index);
  return index;
}

void name_thread(const Routine& routine, Builder& builder, Value* thread) {
  mark_as_bookkeeping(
      builder.CreateStore(thread, offset_by(builder, routine.block, offsetof(Block, thread))));
}

void supply_position(const Routine& routine) {
  supply_variable(routine, "threadIdx", [](Builder& builder, unsigned axis) {
    return ask_for(builder, static_cast<ThreadFact>(static_cast<unsigned>(ThreadFact::x) + axis));
  });
  for (const auto& [name, offset] : {std::pair{"blockIdx", offsetof(Block, index)},
                                     {"blockDim", offsetof(Block, size)},
                                     {"gridDim", offsetof(Block, grid)}}) {
    supply_variable(routine, name, [&, first = offset](Builder& builder, unsigned axis) {
      Builder entry = routine.at_entry();
      return routine.field(entry, first + axis * sizeof(unsigned), builder.getInt32Ty());
    });
  }
  supply_variable(routine, "warpSize", [](Builder& builder, unsigned /*axis*/) {
    return builder.getInt32(lanes_in_a_warp);
  });
  for (CallInst* call : all_of_kind<CallInst>(*routine.function)) {
    if (callee_name(*call) != "cudasim_lane") continue;
    Builder builder(call);
    call->replaceAllUsesWith(
        builder.CreateAnd(ask_for(builder, ThreadFact::linear), lanes_in_a_warp - 1));
    call->eraseFromParent();
  }
}

}  // namespace cudasim::compiler
