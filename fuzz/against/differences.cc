#include "fuzz/against/differences.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/emit/function_forms.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"
#include "engine/sql/binding/binder.h"
#include "engine/sql/parsing/lexer.h"

namespace qe::fuzz {
namespace {

bool AnyPart(const ScalarExpr& expr, absl::FunctionRef<bool(const ScalarExpr&)> test) {
  return test(expr) || std::ranges::any_of(
                           expr.args(), [&](const ScalarExpr& arg) { return AnyPart(arg, test); });
}

bool AnyExpr(const Operator& plan, absl::FunctionRef<bool(const ScalarExpr&)> test) {
  bool found = false;
  ForEachOperator(plan, [&](const Operator& op) {
    ForEachExpr(op, [&](const ScalarExpr& expr) { found = found || AnyPart(expr, test); });
  });
  return found;
}

bool AnyCall(const Operator& plan, absl::FunctionRef<bool(const AggregateCall&)> test) {
  bool found = false;
  ForEachOperator(plan, [&](const Operator& op) {
    if (const auto* aggregate = op.As<Aggregate>())
      found |= std::ranges::any_of(aggregate->calls, test);
    if (const auto* window = op.As<Window>())
      found |= std::ranges::any_of(window->calls, test, &WindowCall::aggregate);
  });
  return found;
}

bool Has(std::initializer_list<std::string_view> words, std::string_view word) {
  return std::ranges::count(words, word) > 0;
}

// The functions that standard SQL defines, or that all have alike.
bool IsCommonFunction(std::string_view name) {
  return Has({"abs", "avg", "bool_and", "bool_or", "coalesce", "count", "first_value", "greatest",
              "last_value", "least", "length", "lower", "max", "min", "nth_value", "nullif", "sum",
              "upper"},
             name);
}

}  // namespace

bool IsPortable(const Query& query, SqlDialect dialect) {
  static const std::vector<std::string> kFunctions = sql::FunctionNames();
  const std::vector<sql::Token> tokens = sql::Tokenize(query.source.text());
  bool merges_columns = false;
  bool has_star = false;
  bool has_sum = false;
  bool has_range_frame = false;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string word =
        tokens[i].kind == sql::TokenKind::kString ? "" : Lowercase(tokens[i].text);
    if (tokens[i + 1].text == "(" && std::ranges::count(kFunctions, word) > 0 &&
        !IsCommonFunction(word))
      return false;
    // These would be read as something else, such as an alias or a 32-bit float.
    if (Has({"semi", "anti", "range", "float", "real", "try_cast"}, word) &&
        (word != "range" || tokens[i + 1].text == "("))
      return false;
    if (tokens[i].kind == sql::TokenKind::kParameter || word == "prepare") return false;
    // DuckDB casts their default to the 32 bits of such a literal.
    if (Has({"lag", "lead"}, word) && i + 2 < tokens.size() &&
        tokens[i + 2].kind == sql::TokenKind::kNumber)
      return false;
    has_range_frame |= word == "range";
    has_sum |= word == "sum";
    merges_columns |= Has({"using", "natural"}, word);
    has_star |= word == "*" && i > 0 && tokens[i - 1].text != "(";
  }
  // DuckDB computes, and can overflow, even the frame of a function that ignores it.
  if (has_range_frame && dialect == SqlDialect::kDuckdb) return false;
  if (merges_columns && has_star) return false;  // They come first in standard SQL.
  return !AnyExpr(*query.plan.root, [&](const ScalarExpr& expr) {
    // Others read 1e0 as a DECIMAL, and give 1 month the value of 30 days.
    if (expr.type() == kDouble || expr.type() == kInterval) return true;
    const expr::Application* call = expr.AsApplication();
    // A sum of integers is a DECIMAL to PostgreSQL.
    if (call != nullptr && call->function->name == "/" && has_sum) return true;
    return call != nullptr && !emit::ReadsAlike(expr, dialect) &&
           !(call->function->name == "/" && expr.type() == kBigint) &&
           !IsCommonFunction(call->function->name);
  });
}

bool MayRaiseElsewhere(const Operator& plan) {
  bool may_raise =
      AnyExpr(plan, [](const ScalarExpr& expr) { return expr.AsApplication() != nullptr; }) ||
      AnyCall(plan, [](const AggregateCall& call) { return call.output.type() == kDouble; });
  ForEachOperator(plan, [&](const Operator& op) {
    // DuckDB's edge of a RANGE frame can overflow.
    const auto has_edge = [](const WindowCall& call) {
      return call.frame.unit == FrameUnit::kRange &&
             (call.frame.start.offset || call.frame.end.offset);
    };
    may_raise |= CanFail(op) || (op.As<Window>() != nullptr &&
                                 std::ranges::any_of(op.As<Window>()->calls, has_edge));
    for (const SubplanPtr& subplan : SubplansOf(op)) may_raise |= subplan->CanFail();
  });
  return may_raise;
}

}  // namespace qe::fuzz
