// Arithmetic, comparisons and trims of two vectors.
#include <array>
#include <utility>

#include "engine/base/simd.h"
#include "engine/plan/promql/histogram_operators.h"
#include "engine/vectorized/kernels/float_comparison.h"
#include "engine/vectorized/promql/pairing.h"

namespace qe::promql::matrices {
namespace {

// `out` may be one of the operands.
void CombineFloats(const BinaryOp& op, const double* left, const double* right, size_t steps,
                   Arena& arena, double* out) {
  const Arena::Scope scope(arena);
  auto* const values = arena.Allocate<double>(steps);
  const std::array<KernelArgument, 2> operands = {{{left, false}, {right, false}}};
  if (const auto* compare = std::get_if<CompareOp>(&op.op)) {
    auto* const holds = arena.Allocate<uint8_t>(steps);
    vectorized::CompareFloats(*compare, operands[0], operands[1], steps, holds);
    for (size_t step = 0; step < steps; ++step)
      values[step] = op.return_bool ? holds[step] : holds[step] != 0 ? left[step] : NoSample();
  } else {
    static const Signature kTypes{{kDouble, kDouble}, kDouble};
    std::get<const Function*>(op.op)->routine.kernel({kTypes, arena}, operands.data(), steps,
                                                     nullptr, values, arena.Allocate<Fault>(steps));
  }
  WithSimd([=] {
    for (size_t step = 0; step < steps; ++step) {
      const double value = values[step];
      const double if_right = IsPresent(right[step]) ? value : NoSample();
      out[step] = IsPresent(left[step]) ? if_right : NoSample();
    }
  });
}

// The same where an operand may be a histogram, or the operator is a trim.
void CombineAny(const BinaryOp& op, const double* left, const double* right, size_t steps,
                Arena& arena, const Site& site, double* out) {
  const Arena::Scope scope(arena);
  auto* const values = arena.Allocate<double>(steps);
  const bool trims = std::holds_alternative<Trimming>(op.op);
  if (!trims) CombineFloats(op, left, right, steps, arena, values);
  for (size_t i = 0; i < steps; ++i) {
    if (!IsPresent(left[i]) || !IsPresent(right[i])) {
      out[i] = NoSample();
    } else if (trims || IsHistogram(left[i]) || IsHistogram(right[i])) {
      out[i] = CombineSamples(op, left[i], right[i], site);
    } else {
      out[i] = values[i];
    }
  }
}

}  // namespace

Matrix Run(const BinaryOp& op, const Evaluation& evaluation) {
  std::array sides = {evaluation.Input(0), evaluation.Input(1)};
  Matrix& many = sides[op.many_side()];
  Pairing pairing(op, evaluation, many, sides[1 - op.many_side()]);
  std::vector<RowPair> pairs = pairing.Pairs();

  Matrix result = evaluation.NewMatrix();
  result.may_have_histograms = sides[0].may_have_histograms || sides[1].may_have_histograms;
  result.rows.reserve(pairs.size());
  for (RowPair& pair : pairs) {
    result.rows.push_back({std::move(pair.labels), pair.steps,
                           pair.may_reuse_cells ? pair.many->From(pair.steps.begin)
                                                : result.Allocate(pair.steps.size())});
  }
  evaluation.ForEach(pairs.size(), evaluation.steps(), [&](size_t index, size_t worker) {
    const auto& [labels, steps, out] = result.rows[index];
    const double* left = pairs[index].many->From(steps.begin);
    const double* right = pairs[index].one->From(steps.begin);
    if (op.many_side() == 1) std::swap(left, right);
    Arena& arena = evaluation.execution().arenas[worker].value;
    if (!result.may_have_histograms && !std::holds_alternative<Trimming>(op.op))
      return CombineFloats(op, left, right, steps.size(), arena, out);
    CombineAny(op, left, right, steps.size(), arena, {evaluation.byproducts(), labels, op.position},
               out);
  });
  result.Retain(std::move(many));
  result.Normalize(evaluation.span());
  return result;
}

}  // namespace qe::promql::matrices
