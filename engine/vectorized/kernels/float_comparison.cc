#include "engine/vectorized/kernels/float_comparison.h"

#include <algorithm>

#include "engine/base/simd.h"

namespace qe::vectorized {
namespace {

// `a` is not constant.
template <CompareOp kOp>
void CompareAll(const double* a, const double* b, bool b_is_constant, size_t rows, uint8_t* out) {
  WithSimd([=] {
    if (b_is_constant) {
      const double bound = *b;
      for (size_t row = 0; row < rows; ++row) out[row] = HoldsForFloats(kOp, a[row], bound);
    } else {
      for (size_t row = 0; row < rows; ++row) out[row] = HoldsForFloats(kOp, a[row], b[row]);
    }
  });
}

}  // namespace

void CompareFloats(CompareOp op, KernelArgument left, KernelArgument right, size_t rows,
                   uint8_t* out) {
  if (left.constant && !right.constant) return CompareFloats(Mirrored(op), right, left, rows, out);
  const auto* a = static_cast<const double*>(left.values);
  const auto* b = static_cast<const double*>(right.values);
  if (left.constant) {
    std::fill_n(out, rows, HoldsForFloats(op, *a, *b));
    return;
  }
  using enum CompareOp;
  constexpr std::array kLoops = {CompareAll<kEqual>,   CompareAll<kNotEqual>,
                                 CompareAll<kLess>,    CompareAll<kLessEqual>,
                                 CompareAll<kGreater>, CompareAll<kGreaterEqual>};
  kLoops[static_cast<size_t>(op)](a, b, right.constant, rows, out);
}

}  // namespace qe::vectorized
