#include "device/formats.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/Regex.h>
#include <printf.h>

#include <optional>

namespace cudasim::compiler {
namespace {

// What is left of a value's type once it has been passed to printf.
struct Passed {
  const char* noun;
  const char* cure;
};
constexpr Passed passed_narrow_integer{"an integer of 32 bits",
                                       "Print it with %d, or with %u if it is unsigned."};
constexpr Passed passed_wide_integer{
    "an integer of 64 bits", "Print it with %lld, or with %llu if it is unsigned or a size_t."};
constexpr Passed passed_real{"a floating-point number", "Print it with %f or %g."};
constexpr Passed passed_address{
    "a pointer", "Print what it points to, as in values[i], or the pointer itself with %p."};
constexpr Passed passed_object{
    "a struct",
    "Print its members one by one, as in threadIdx.x; for a half, print __half2float(h)."};

const Passed& kind_given(const CallInst& call, unsigned argument) {
  const Type* type = call.getArgOperand(argument)->getType();
  if (type->isFloatingPointTy()) return passed_real;
  if (type->isIntegerTy())
    return type->getIntegerBitWidth() > 32 ? passed_wide_integer : passed_narrow_integer;
  return type->isPointerTy() && !call.isByValArgument(argument) ? passed_address : passed_object;
}

const Passed& kind_wanted(int type) {
  const int plain = type & ~PA_FLAG_MASK;
  if (plain == PA_FLOAT || plain == PA_DOUBLE) return passed_real;
  if (plain == PA_STRING || plain == PA_WSTRING || plain == PA_POINTER || (type & PA_FLAG_PTR) != 0)
    return passed_address;
  return (type & (PA_FLAG_LONG | PA_FLAG_LONG_LONG)) != 0 ? passed_wide_integer
                                                          : passed_narrow_integer;
}

struct Misfit {
  std::string message;
  std::string cure;
};

std::optional<Misfit> misfit_of(const CallInst& call, const std::string& format) {
  if (Regex("(^|[^%])(%%)*%[-+ #0-9.*]*z").match(format))
    return Misfit{"a GPU's printf does not know %zu, and prints those letters",
                  "Print a size_t with %llu, and cast it to unsigned long long."};
  std::vector<int> wanted(parse_printf_format(format.c_str(), 0, nullptr));
  parse_printf_format(format.c_str(), wanted.size(), wanted.data());
  const std::size_t given = call.arg_size() - 1;
  for (unsigned i = 0; i < std::min(given, wanted.size()); ++i) {
    const Passed& kind = kind_given(call, i + 1);
    if (&kind != &kind_wanted(wanted[i]))
      return Misfit{"this format takes value " + std::to_string(i + 1) + " for " +
                        kind_wanted(wanted[i]).noun + ", but it is " + kind.noun,
                    kind.cure};
  }
  if (given >= wanted.size()) return std::nullopt;
  return Misfit{"this format asks for value " + std::to_string(given + 1) + ", which is not given",
                "Pass one value for each %, and write %% for a percent sign."};
}

}  // namespace

void check_formats(Module& module, Records& records) {
  for (Function* function : defined_functions(module)) {
    for (CallInst* call : all_of_kind<CallInst>(*function)) {
      StringRef format;
      if (callee_name(*call) != "printf" ||
          !getConstantStringInfo(root_of(call->getArgOperand(0)), format))
        continue;
      if (const std::optional<Misfit> misfit = misfit_of(*call, format.str())) {
        Builder builder(call);
        call_runtime(builder, "cudasim_bad_format",
                     {records.text(misfit->message), records.text(misfit->cure)});
      }
    }
  }
}

}  // namespace cudasim::compiler
