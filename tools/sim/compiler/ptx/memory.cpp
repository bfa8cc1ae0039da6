// PTX's loads, stores, atomics and asynchronous copies. They become ordinary accesses, which are
// then checked and counted like any others.
#include "ptx/step.hpp"
#include "text.hpp"

namespace cudasim::compiler::ptx {
namespace {

void fence(Step& step) { call_runtime(step.builder, "cudasim_fence", {}); }

// Returns whether it is shared memory. All scopes act alike.
bool take_space(Step& step) {
  step.allow({"cta", "gpu", "sys"});
  step.allow_cache_hints();
  return step.one_of({"shared", "global", "const", "local"}) == "shared";
}

void access(Step& step, bool writes) {
  Builder& builder = step.builder;
  const Kind kind = step.kind();
  const std::string width = step.one_of({"v2", "v4"});
  const unsigned count = width.empty() ? 1 : width[1] - '0';
  Type* type = count == 1 ? kind.type : FixedVectorType::get(kind.type, count);
  const Align alignment(std::max(count * kind.bits() / 8, 1U));
  const std::string order = step.one_of({"volatile", "relaxed", "acquire", "release"});
  // Going past the L1 cache is the older way to see what other blocks write, and CUB's.
  const bool is_volatile = !step.one_of({"cg", "cv", "wt"}).empty() || !order.empty();
  Value* pointer = step.pointer(writes ? 0 : 1, take_space(step));
  if (writes) {
    Value* value = count == 1 ? step.in(1) : PoisonValue::get(type);
    for (unsigned i = 0; count > 1 && i < count; ++i)
      value = builder.CreateInsertElement(value, step.read(step.part(1, i), kind), i);
    if (order == "release") fence(step);
    builder.CreateAlignedStore(value, pointer, alignment, is_volatile);
    return;
  }
  Value* value = builder.CreateAlignedLoad(type, pointer, alignment, is_volatile);
  if (order == "acquire") fence(step);
  for (unsigned i = 0; i < count; ++i)
    step.write(step.part(0, i), count == 1 ? value : builder.CreateExtractElement(value, i),
               kind.is_signed());
}

// `atom` gives the old value, and `red` does not.
void atomic(Step& step, bool has_result) {
  Builder& builder = step.builder;
  const std::map<std::string, Atomic> operations{
      {"add", Atomic::Add}, {"inc", Atomic::Inc}, {"dec", Atomic::Dec}, {"exch", Atomic::Exch},
      {"min", Atomic::Min}, {"max", Atomic::Max}, {"and", Atomic::And}, {"or", Atomic::Or},
      {"xor", Atomic::Xor}, {"cas", Atomic::CAS}};
  const std::map<std::string, Number> numbers{
      {"b16", Number::uint16},          {"b32", Number::uint32},         {"u32", Number::uint32},
      {"s32", Number::int32},           {"b64", Number::uint64},         {"u64", Number::uint64},
      {"s64", Number::int64},           {"f32", Number::float32},        {"f64", Number::float64},
      {"f16", Number::float16},         {"f16x2", Number::float16_pair}, {"bf16", Number::bfloat16},
      {"bf16x2", Number::bfloat16_pair}};
  const auto operation =
      find_if(operations, [&](const auto& entry) { return step.has(entry.first); });
  const auto number = numbers.find(step.kind().name);
  if (operation == operations.end() || number == numbers.end()) step.refuse();
  step.allow({"noftz", "relaxed"});
  const bool is_ordered = !step.one_of({"acquire", "release", "acq_rel"}).empty();

  const auto bits = [&](std::size_t index) {
    return builder.CreateZExt(
        builder.CreateBitCast(step.in(index), builder.getIntNTy(step.kind().bits())),
        builder.getInt64Ty());
  };
  const std::size_t first = has_result ? 1 : 0;
  const bool compares = operation->second == Atomic::CAS;
  if (is_ordered) fence(step);
  Value* old =
      call_runtime(builder, "cudasim_atomic",
                   {builder.getInt32(static_cast<unsigned>(operation->second)),
                    builder.getInt32(static_cast<unsigned>(number->second)),
                    step.pointer(first, take_space(step)), bits(first + (compares ? 2 : 1)),
                    compares ? bits(first + 1) : builder.getInt64(0)},
                   builder.getInt64Ty());
  if (has_result) step.out(old);
}

// A fourth operand says how many bytes to read. The rest become 0.
void begin_copy(Step& step) {
  Builder& builder = step.builder;
  if (!step.has("shared") || !step.has("global")) step.refuse();
  const bool has_policy = step.has("L2::cache_hint");
  step.allow_cache_hints();
  Value* bytes = step.word(2);
  Value* read = step.operand_count() > (has_policy ? 4 : 3) ? step.word(3) : bytes;
  const auto* size = dyn_cast<ConstantInt>(bytes);
  if (size == nullptr || !is_contained<std::uint64_t>({4, 8, 16}, size->getZExtValue()))
    step.refuse();
  const Align alignment(size->getZExtValue());
  Value* target = step.pointer(0, true);
  Value* source = step.pointer(1, false);
  if (read != bytes) {  // a whole copy must count as one store
    Value* cleared =
        builder.CreateSelect(builder.CreateICmpEQ(read, bytes), builder.getInt32(0), bytes);
    builder.CreateMemSet(target, builder.getInt8(0), cleared, alignment);
  }
  builder.CreateMemCpy(target, alignment, source, alignment, read);
  call_runtime(builder, "cudasim_begin_copy", {target, bytes});
}

void copy_asynchronously(Step& step) {
  Builder& builder = step.builder;
  if (!step.has("async")) step.refuse();
  step.require_architecture(80);
  const std::string action = step.one_of({"commit_group", "wait_group", "wait_all"});
  if (action.empty()) return begin_copy(step);
  if (action != "wait_group") call_runtime(builder, "cudasim_commit_copies", {});
  if (action != "commit_group")
    call_runtime(builder, "cudasim_await_copies",
                 {action == "wait_all" ? builder.getInt32(0) : step.word(0)});
}

}  // namespace

bool translate_memory(Step& step) {
  const std::string& name = step.name();
  if (is_one_of(name, {"ld", "ldu", "st"})) {
    access(step, name == "st");
  } else if (is_one_of(name, {"atom", "red"})) {
    atomic(step, name == "atom");
  } else if (is_one_of(name, {"membar", "fence"})) {
    step.allow({"cta", "gl", "gpu", "sys", "sc", "acq_rel"});
    fence(step);
  } else if (name == "cp") {
    copy_asynchronously(step);
  } else if (name == "prefetch") {
    take_space(step);  // there is no cache to fill
  } else {
    return false;
  }
  return true;
}

}  // namespace cudasim::compiler::ptx
