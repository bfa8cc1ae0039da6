// The PTX instructions at which threads meet: barriers, shuffles, votes and those for tensor cores.
#include <array>

#include "cudasim/kernel_abi.h"
#include "cudasim/matrix_product.h"
#include "ptx/step.hpp"
#include "text.hpp"

namespace cudasim::compiler::ptx {
namespace {

Value* vote(Step& step, Value* mask, Value* flag) {
  Builder& builder = step.builder;
  return wait_for(step.builder, Wait::ballot, mask, builder.CreateZExt(flag, builder.getInt32Ty()),
                  builder.getInt32(0));
}

// Only barrier 0, and only for the whole block.
void barrier(Step& step) {
  Builder& builder = step.builder;
  step.allow({"cta", "aligned"});
  if (!step.has("sync")) step.refuse();
  if (step.has("warp")) {
    vote(step, step.word(0), builder.getFalse());
    return;
  }
  if (step.operand_count() != 1 || step.word(0) != builder.getInt32(0)) step.refuse();
  wait_for(step.builder, Wait::barrier);
}

// Operand 3 holds the last lane in reach and, 8 bits up, the bits that tell segments apart.
void shuffle(Step& step) {
  Builder& builder = step.builder;
  const std::string mode = step.one_of({"up", "down", "bfly", "idx"});
  if (!step.has("sync") || mode.empty()) step.refuse();
  Value* lane = step.lane();
  Value* given = builder.CreateAnd(step.word(2), 31);
  Value* segment = builder.CreateAnd(builder.CreateLShr(step.word(3), 8), 31);
  const auto in_own_segment = [&](Value* place) {
    return builder.CreateOr(builder.CreateAnd(lane, segment),
                            builder.CreateAnd(place, builder.CreateXor(segment, 31)));
  };
  Value* source = mode == "up"     ? builder.CreateSub(lane, given)
                  : mode == "down" ? builder.CreateAdd(lane, given)
                  : mode == "bfly" ? builder.CreateXor(lane, given)
                                   : in_own_segment(given);
  Value* is_in_reach = builder.CreateICmp(mode == "up" ? CmpInst::ICMP_SGE : CmpInst::ICMP_SLE,
                                          source, in_own_segment(step.word(3)));
  step.out(wait_for(step.builder, Wait::shuffle, step.word(4), step.word(1),
                    builder.CreateSelect(is_in_reach, source, lane)));
  if (step.operand(0).parts.size() > 1) step.write(step.part(0, 1), is_in_reach);
}

Value* poll(Step& step) {
  Builder& builder = step.builder;
  const std::string mode = step.one_of({"ballot", "any", "all"});
  if (!step.has("sync") || mode.empty()) step.refuse();
  if (mode == "all")
    return builder.CreateIsNull(vote(step, step.word(2), builder.CreateNot(step.flag(1))));
  Value* in_favour = vote(step, step.word(2), step.flag(1));
  return mode == "any" ? builder.CreateIsNotNull(in_favour) : in_favour;
}

void load_matrices(Step& step) {
  Builder& builder = step.builder;
  const std::string count = step.one_of({"x1", "x2", "x4"});
  if (count.empty() || !step.has("m8n8")) step.refuse();
  step.allow({"sync", "aligned", "shared"});
  const unsigned matrices = count[1] - '0';
  Type* word = builder.getInt32Ty();
  Value* pairs = step.new_variable(ArrayType::get(word, matrices));
  call_runtime(builder, "cudasim_ldmatrix",
               {pairs, step.pointer(1, true), builder.getInt32(matrices),
                builder.getInt32(step.has("trans") ? 1 : 0)});
  for (unsigned i = 0; i < matrices; ++i)
    step.write(step.part(0, i),
               builder.CreateLoad(word, builder.CreateConstGEP1_32(word, pairs, i)));
}

MatrixElement element_of(Step& step, std::size_t index) {
  const std::map<std::string, MatrixElement> elements{
      {"f16", MatrixElement::float16}, {"bf16", MatrixElement::bfloat16},
      {"tf32", MatrixElement::tf32},   {"f32", MatrixElement::float32},
      {"f64", MatrixElement::float64}, {"s8", MatrixElement::int8},
      {"u8", MatrixElement::uint8},    {"s32", MatrixElement::int32}};
  const auto found = elements.find(step.kind(index).name);
  if (found == elements.end()) step.refuse();
  return found->second;
}

MatrixShape shape_of(Step& step) {
  const MatrixElement input = element_of(step, 1);
  const bool is_for_turing_too = input == MatrixElement::float16 || bytes_of(input) == 1;
  // A lane's register holds this many of the inner dimension, and four lanes lie side by side.
  const unsigned depth = 4 * std::max(4 / bytes_of(input), 1U);
  for (const unsigned m : {8U, 16U}) {
    for (const unsigned k : {depth, 2 * depth}) {
      if (!step.has("m" + std::to_string(m) + "n8k" + std::to_string(k))) continue;
      if (!is_for_turing_too || k > depth || (m == 16 && bytes_of(input) == 1))
        step.require_architecture(80);
      return {m, 8, k};
    }
  }
  step.refuse();
}

// The operands are d, a, b and c, and so are the types.
void multiply_matrices(Step& step) {
  Builder& builder = step.builder;
  const MatrixShape shape = shape_of(step);
  if (!step.has("row") || !step.has("col")) step.refuse();
  step.allow({"sync", "aligned"});
  std::vector<Value*> arguments{builder.getInt32(shape.m), builder.getInt32(shape.n),
                                builder.getInt32(shape.k)};
  const std::array elements{shape.m * shape.n, shape.m * shape.k, shape.k * shape.n,
                            shape.m * shape.n};
  std::vector<std::pair<Value*, Type*>> results;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    const MatrixElement element = element_of(step, index);
    const Kind word = step.kind_named(element == MatrixElement::float64   ? "f64"
                                      : element == MatrixElement::float32 ? "f32"
                                                                          : "b32");
    const unsigned registers =
        elements[index] / lanes_in_a_warp * bytes_of(element) * 8 / word.bits();
    Value* share = step.new_variable(ArrayType::get(word.type, registers));
    arguments.insert(arguments.end(), {builder.getInt32(static_cast<unsigned>(element)), share});
    for (unsigned i = 0; i < registers; ++i) {
      Value* place = builder.CreateConstGEP1_32(word.type, share, i);
      if (index == 0) results.emplace_back(place, word.type);
      if (index != 0) builder.CreateStore(step.read(step.part(index, i), word), place);
    }
  }
  call_runtime(builder, "cudasim_multiply", arguments);
  for (std::size_t i = 0; i < results.size(); ++i)
    step.write(step.part(0, i), builder.CreateLoad(results[i].second, results[i].first));
}

}  // namespace

bool translate_cooperation(Step& step) {
  Builder& builder = step.builder;
  const std::string& name = step.name();
  if (is_one_of(name, {"bar", "barrier"})) {
    barrier(step);
  } else if (name == "shfl") {
    shuffle(step);
  } else if (name == "vote") {
    step.out(poll(step));
  } else if (name == "activemask") {
    step.out(vote(step, builder.getInt32(0), builder.getTrue()));
  } else if (name == "ldmatrix") {
    load_matrices(step);
  } else if (name == "mma") {
    multiply_matrices(step);
  } else {
    return false;
  }
  return true;
}

}  // namespace cudasim::compiler::ptx
