#include "engine/promql/ast.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/functions/promql/reductions.h"

namespace qe::promql::ast {

const BinaryOperator* FindOperator(std::string_view symbol) {
  using enum BinaryOperator::Kind;
  static constexpr auto kOperators = std::to_array<BinaryOperator>({
      {"or", kSet, 1},
      {"and", kSet, 2},
      {"unless", kSet, 2},
      {"==", kComparison, 3},
      {"!=", kComparison, 3},
      {"<", kComparison, 3},
      {"<=", kComparison, 3},
      {">", kComparison, 3},
      {">=", kComparison, 3},
      {"</", kArithmetic, 3},  // These two trim native histograms.
      {">/", kArithmetic, 3},
      {"+", kArithmetic, 4},
      {"-", kArithmetic, 4},
      {"*", kArithmetic, kSignPrecedence},
      {"/", kArithmetic, kSignPrecedence},
      {"%", kArithmetic, kSignPrecedence},
      {"atan2", kArithmetic, kSignPrecedence},
      {"^", kArithmetic, kPowerPrecedence},
  });
  const auto* found = std::ranges::find(kOperators, Lowercase(symbol), &BinaryOperator::symbol);
  return found == kOperators.end() ? nullptr : found;
}

bool IsAggregation(std::string_view name) {
  const std::string lower = Lowercase(name);
  return FindAggregation(lower) != nullptr || lower == "topk" || lower == "bottomk" ||
         lower == "limitk" || lower == "limit_ratio" || lower == "count_values";
}

const Modifiers* Expr::modifiers() const {
  if (const auto* selector = As<Selector>()) return &selector->modifiers;
  return As<PromqlSubquery>() != nullptr ? &As<PromqlSubquery>()->modifiers : nullptr;
}

ExprPtr MakeExpr(Expr::Node node, std::vector<ExprPtr> operands, Span span) {
  int depth = 1;
  for (const ExprPtr& operand : operands) depth = std::max(depth, operand->depth + 1);
  if (depth > kMaxNesting)
    Fail(ErrorCategory::kLimit, span, "expressions may nest at most {} deep", kMaxNesting);
  return std::make_shared<const Expr>(Expr{std::move(node), std::move(operands), span, depth});
}

}  // namespace qe::promql::ast
