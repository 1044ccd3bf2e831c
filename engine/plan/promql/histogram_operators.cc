#include "engine/plan/promql/histogram_operators.h"

#include <algorithm>
#include <array>
#include <vector>

#include "engine/base/overloaded.h"

namespace qe::promql {
namespace {

// As PromQL spells it.
std::string_view SpellingOf(CompareOp op) {
  return op == CompareOp::kEqual ? "==" : op == CompareOp::kNotEqual ? "!=" : SymbolOf(op);
}

double Incompatible(std::string_view symbol, double left, double right, const Site& site) {
  return site.InformOfIncompatibleOperands(symbol, IsHistogram(left), IsHistogram(right));
}

double AddOrSubtract(bool adds, double left, double right, const Site& site) {
  const std::array<HistogramTerm, 2> terms = {
      {{&HistogramIn(left)}, {&HistogramIn(right), adds ? 1.0 : -1.0}}};
  if (HistogramIn(left).is_custom() != HistogramIn(right).is_custom()) {
    site.byproducts.annotations.Warn(
        std::string("incompatible bucket layout encountered for binary operator ") +
            (adds ? '+' : '-'),
        site.position);
    return NoSample();
  }
  NativeHistogram sum = *site.Sum(terms, adds ? "addition" : "subtraction");
  if (!adds) sum.hint = ResetHint::kGauge;
  return site.Keep(std::move(sum));
}

double Arithmetic(std::string_view symbol, double left, double right, const Site& site) {
  if (IsHistogram(left) && IsHistogram(right)) {
    if (symbol == "+" || symbol == "-") return AddOrSubtract(symbol == "+", left, right, site);
  } else if (symbol == "*") {
    if (IsHistogram(right)) std::swap(left, right);
    return site.Keep(Multiplied(HistogramIn(left), right));
  } else if (symbol == "/" && IsHistogram(left)) {
    return site.Keep(Divided(HistogramIn(left), right));
  }
  return Incompatible(symbol, left, right, site);
}

bool IsOperator(std::string_view name) {
  constexpr auto kSymbols =
      std::to_array<std::string_view>({"+", "-", "*", "/", "%", "^", "atan2"});
  return std::ranges::count(kSymbols, name) > 0;
}

}  // namespace

double CombineSamples(const BinaryOp& op, double left, double right, const Site& site) {
  return std::visit(
      Overloaded{
          [&](const Function* function) { return Arithmetic(function->name, left, right, site); },
          [&](CompareOp compare) {
            if (!IsHistogram(left) || !IsHistogram(right) ||
                (compare != CompareOp::kEqual && compare != CompareOp::kNotEqual)) {
              return Incompatible(SpellingOf(compare), left, right, site);
            }
            const bool holds = IsSameSample(left, right) == (compare == CompareOp::kEqual);
            return op.return_bool ? static_cast<double>(holds) : holds ? left : NoSample();
          },
          [&](Trimming trim) {
            if (!IsHistogram(left) || IsHistogram(right))
              return Incompatible(SymbolOf(trim), left, right, site);
            return site.Keep(Trimmed(HistogramIn(left), trim, right));
          },
      },
      op.op);
}

double EvaluateOnHistogram(const ScalarExpr& expr, double sample,
                           absl::FunctionRef<double(const ScalarExpr&)> scalar, const Site& site) {
  if (expr.AsColumn() != nullptr) return sample;
  // Each operand that reads the sample gives a histogram or nothing.
  std::vector<double> operands;
  for (const ScalarExpr& operand : expr.args()) {
    operands.push_back(ReadsColumns(operand) ? EvaluateOnHistogram(operand, sample, scalar, site)
                       : operand.type() == kDouble ? scalar(operand)
                                                   : NoSample());
    if (!IsPresent(operands.back())) return NoSample();
  }
  if (const auto* compare = std::get_if<expr::Compare>(&expr.payload()))
    return Incompatible(SpellingOf(compare->op), operands[0], operands[1], site);
  const expr::Application* call = expr.AsApplication();
  if (call == nullptr || !IsOperator(call->function->name)) return NoSample();
  if (operands.size() == 1) return site.Keep(Multiplied(HistogramIn(operands[0]), -1));
  return Arithmetic(call->function->name, operands[0], operands[1], site);
}

double EstimateFromNative(const Histogram& op, std::span<const double> arguments, double sample,
                          const Site& site) {
  const auto [value, effect_of_nans] =
      op.is_fraction ? NativeFraction(arguments[0], arguments[1], HistogramIn(sample))
                     : NativeQuantile(arguments[0], HistogramIn(sample));
  if (!effect_of_nans.empty())
    site.byproducts.annotations.InformOfNans(effect_of_nans, site.series, op.naming, site.position);
  return value;
}

}  // namespace qe::promql
