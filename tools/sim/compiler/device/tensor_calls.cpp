#include "device/tensor_calls.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/Local.h>

#include <array>

#include "cudasim/matrix_product.h"
#include "device/routine.hpp"
#include "text.hpp"

namespace cudasim::compiler {
namespace {

constexpr const char* row_mark = "cudasim.matrix_row";
constexpr const char* product_on_registers = "cudasim.product";

// The arguments of cudasim_multiply are the shape, and then an element and an address for each of
// d, a, b and c.
constexpr unsigned shape_arguments = 3, product_operands = 4;

Value* operand_element(const CallInst& product, unsigned operand) {
  return product.getArgOperand(shape_arguments + 2 * operand);
}

Value* operand_address(const CallInst& product, unsigned operand) {
  return product.getArgOperand(shape_arguments + 2 * operand + 1);
}

unsigned known_number(const Value* value) { return cast<ConstantInt>(value)->getZExtValue(); }

// The words that one lane holds.
unsigned operand_words(const CallInst& product, unsigned operand) {
  const unsigned m = known_number(product.getArgOperand(0));
  const unsigned n = known_number(product.getArgOperand(1));
  const unsigned k = known_number(product.getArgOperand(2));
  const auto element = static_cast<MatrixElement>(known_number(operand_element(product, operand)));
  return std::array{m * n, m * k, k * n, m * n}[operand] / lanes_in_a_warp * bytes_of(element) / 4;
}

void replace_calls(Function& function, StringRef name,
                   function_ref<void(Builder&, CallInst&)> write) {
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    if (callee_name(*call) != name) continue;
    Builder builder(call);
    write(builder, *call);
    call->eraseFromParent();
  }
}

// What a lane brings to its waits. The warp is done with it when the lane goes on, so one will do.
class Parcel {
 public:
  explicit Parcel(Function& function) : function_(function) {}

  Value* at(Builder& builder, std::size_t offset) {
    if (variable_ == nullptr) {
      constexpr std::size_t bytes = std::max(sizeof(MatrixProduct), sizeof(MatrixRow));
      variable_ = Builder(&function_.getEntryBlock().front())
                      .CreateAlloca(ArrayType::get(builder.getInt64Ty(), bytes / 8));
    }
    return offset_by(builder, variable_, offset);
  }

  void set(Builder& builder, std::size_t offset, Value* value) {
    builder.CreateStore(value, at(builder, offset));
  }

  void bring_to(Builder& builder, Wait wait) {
    Value* address = builder.CreatePtrToInt(at(builder, 0), builder.getInt64Ty());
    Value* lower = builder.CreateTrunc(address, builder.getInt32Ty());
    Value* upper = builder.CreateTrunc(builder.CreateLShr(address, 32), builder.getInt32Ty());
    wait_for(builder, wait, builder.getInt32(~0U), lower, upper);
  }

 private:
  Function& function_;
  AllocaInst* variable_ = nullptr;
};

void expand_product(Builder& builder, const CallInst& call, Parcel& parcel) {
  for (unsigned i = 0; i < shape_arguments; ++i)
    parcel.set(builder, offsetof(MatrixProduct, shape) + i * sizeof(unsigned),
               call.getArgOperand(i));
  for (unsigned i = 0; i < product_operands; ++i) {
    const std::size_t share = offsetof(MatrixProduct, d) + i * sizeof(MatrixShare);
    parcel.set(builder, share + offsetof(MatrixShare, element), operand_element(call, i));
    parcel.set(builder, share + offsetof(MatrixShare, data), operand_address(call, i));
  }
  parcel.bring_to(builder, Wait::matrix_product);
}

void expand_matrix_load(Builder& builder, const CallInst& call, Parcel& parcel) {
  wait_for(builder, Wait::in_step, builder.getInt32(~0U));
  const unsigned matrices = known_number(call.getArgOperand(2));
  Value* bytes = builder.getInt64(matrix_row_bytes);
  if (matrices < most_matrices) {  // the addresses of the later lanes may be anything
    Value* lane = builder.CreateAnd(ask_for(builder, ThreadFact::linear), lanes_in_a_warp - 1);
    bytes =
        builder.CreateSelect(builder.CreateICmpULT(lane, builder.getInt32(matrices * matrix_rows)),
                             bytes, builder.getInt64(0));
  }
  builder
      .CreateMemCpy(parcel.at(builder, offsetof(MatrixRow, elements)), Align(alignof(MatrixRow)),
                    call.getArgOperand(1), Align(matrix_row_bytes), bytes)
      ->setMetadata(row_mark, MDNode::get(builder.getContext(), {}));
  parcel.set(builder, offsetof(MatrixRow, pairs), call.getArgOperand(0));
  parcel.set(builder, offsetof(MatrixRow, matrices), call.getArgOperand(2));
  parcel.set(builder, offsetof(MatrixRow, transposes), call.getArgOperand(3));
  parcel.bring_to(builder, Wait::matrix_rows);
}

void store_words(Builder& builder, Value* words, unsigned count, Value* address) {
  for (unsigned i = 0; i < count; ++i)
    builder.CreateStore(builder.CreateExtractElement(words, i),
                        builder.CreateConstGEP1_32(builder.getInt32Ty(), address, i));
}

void multiply_registers(Builder& builder, CallInst& call) {
  Type* word = builder.getInt32Ty();
  std::vector<Value*> inputs;
  for (unsigned operand = 1; operand < product_operands; ++operand) {
    for (unsigned i = 0; i < operand_words(call, operand); ++i)
      inputs.push_back(builder.CreateLoad(
          word, builder.CreateConstGEP1_32(word, operand_address(call, operand), i)));
  }
  const unsigned results = operand_words(call, 0);
  // Each type of function needs a name of its own.
  const std::string name =
      (product_on_registers + ("." + Twine(inputs.size())) + "." + Twine(results)).str();
  CallInst* product = call_runtime(builder, name, inputs, FixedVectorType::get(word, results));
  product->setOnlyAccessesInaccessibleMemory();
  store_words(builder, product, results, operand_address(call, 0));
}

void load_registers(Builder& builder, CallInst& call) {
  Value* row = builder.CreateAlignedLoad(FixedVectorType::get(builder.getInt32Ty(), most_matrices),
                                         call.getArgOperand(1), Align(matrix_row_bytes));
  store_words(builder, row, known_number(call.getArgOperand(2)), call.getArgOperand(0));
}

}  // namespace

void settle_matrix_spaces(Function& function, const DeviceVariables& variables) {
  std::vector<BasicBlock*> choices;
  replace_calls(function, "cudasim_is_surely_shared", [&](Builder& builder, CallInst& call) {
    SmallVector<const Value*> roots;
    getUnderlyingObjects(call.getArgOperand(0), roots, nullptr, 0);
    call.replaceAllUsesWith(builder.getInt1(
        all_of(roots, [&](const Value* root) { return variables.is_shared(root); })));
    choices.push_back(call.getParent());
  });
  for (BasicBlock* choice : choices) ConstantFoldTerminator(choice);
  if (!choices.empty()) removeUnreachableBlocks(function);
}

void expand_tensor_calls(Function& function) {
  Parcel parcel(function);
  replace_calls(function, "cudasim_multiply",
                [&](Builder& builder, CallInst& call) { expand_product(builder, call, parcel); });
  replace_calls(function, "cudasim_ldmatrix", [&](Builder& builder, CallInst& call) {
    expand_matrix_load(builder, call, parcel);
  });
}

void put_tensor_calls_on_registers(Function& function) {
  replace_calls(function, "cudasim_multiply", multiply_registers);
  replace_calls(function, "cudasim_ldmatrix", load_registers);
  for (CallInst* call : all_of_kind<CallInst>(function)) {
    if (wait_made_by(*call) == Wait::in_step) call->eraseFromParent();
  }
}

bool is_product_on_registers(const Value& value) {
  return starts_with(callee_name(value), product_on_registers);
}

MatrixAccess matrix_access_of(const Instruction& access) {
  for (const DILocation* place = access.getDebugLoc(); place != nullptr;
       place = place->getInlinedAt()) {
    if (place->getFilename().contains("/sim/include/mma.h")) return MatrixAccess::wmma;
  }
  return access.getMetadata(row_mark) != nullptr ? MatrixAccess::ldmatrix : MatrixAccess::none;
}

}  // namespace cudasim::compiler
