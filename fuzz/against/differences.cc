#include "fuzz/against/differences.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/emit/function_forms.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"
#include "engine/sql/binding/binder.h"
#include "engine/sql/parsing/lexer.h"
#include "engine/types/decimal.h"
#include "engine/types/interval.h"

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

// Those that PostgreSQL has too. It gives qe's value or an error, such as for the root of -1.
bool IsPostgresFunction(std::string_view name) {
  return Has(
      {"acos",      "acosh",       "ascii",      "asin",         "asinh",       "atan",
       "atan2",     "atanh",       "bit_and",    "bit_length",   "bit_or",      "bit_xor",
       "btrim",     "cbrt",        "ceil",       "ceiling",      "char_length", "character_length",
       "chr",       "corr",        "cos",        "cosh",         "covar_pop",   "covar_samp",
       "degrees",   "every",       "exp",        "floor",        "gcd",         "lcm",
       "left",      "like",        "ln",         "log10",        "lpad",        "ltrim",
       "make_date", "md5",         "mod",        "octet_length", "pi",          "radians",
       "regr_avgx", "regr_avgy",   "regr_count", "repeat",       "replace",     "reverse",
       "right",     "rpad",        "rtrim",      "sin",          "sinh",        "split_part",
       "sqrt",      "starts_with", "stddev",     "stddev_pop",   "stddev_samp", "string_agg",
       "strpos",    "substr",      "tan",        "tanh",         "translate",   "trim",
       "var_pop",   "var_samp",    "variance"},
      name);
}

bool IsSharedFunction(std::string_view name, SqlDialect dialect) {
  return IsCommonFunction(name) || (dialect == SqlDialect::kPostgres && IsPostgresFunction(name));
}

bool HasPortableWords(const std::vector<sql::Token>& tokens, SqlDialect dialect) {
  static const std::vector<std::string> kFunctions = sql::FunctionNames();
  bool merges_columns = false;
  bool has_star = false;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string word =
        tokens[i].kind == sql::TokenKind::kString ? "" : Lowercase(tokens[i].text);
    const bool is_call = tokens[i + 1].text == "(";
    if (is_call && std::ranges::count(kFunctions, word) > 0 && !IsSharedFunction(word, dialect))
      return false;
    // These would be read as something else, such as an alias.
    if (Has({"semi", "anti", "try_cast", "prepare"}, word) || (word == "range" && is_call) ||
        tokens[i].kind == sql::TokenKind::kParameter)
      return false;
    if (dialect == SqlDialect::kDuckdb) {
      // It computes, and can overflow, even the frame of a function that ignores it.
      if (word == "range") return false;
      // It casts their default to the 32 bits of such a literal.
      if (Has({"lag", "lead"}, word) && i + 2 < tokens.size() &&
          tokens[i + 2].kind == sql::TokenKind::kNumber)
        return false;
    }
    merges_columns |= Has({"using", "natural"}, word);
    has_star |= word == "*" && i > 0 && tokens[i - 1].text != "(";
  }
  return !(merges_columns && has_star);  // They come first in standard SQL.
}

bool IsPortableExpr(const ScalarExpr& expr, SqlDialect dialect, bool has_sum) {
  const bool is_postgres = dialect == SqlDialect::kPostgres;
  // Others give 1 month the value of 30 days.
  if (expr.type() == kInterval) {
    const Value* literal = expr.AsLiteral();
    return is_postgres && literal != nullptr &&
           (literal->is_null() || Interval::Unpack(literal->integer()).months == 0);
  }
  if (expr.type() == kDouble && !is_postgres) return false;
  const expr::Application* call = expr.AsApplication();
  if (call == nullptr) return true;
  const std::string_view name = call->function->name;
  // A sum of integers is a DECIMAL to PostgreSQL, and so is a quotient of decimals.
  if (name == "/") return expr.arg(0).type() == kDouble || (expr.type() == kBigint && !has_sum);
  // PostgreSQL rounds an integer as a DOUBLE.
  if (Has({"floor", "ceil"}, name) && expr.type() == kBigint) return false;
  return emit::ReadsAlike(expr, dialect) || IsSharedFunction(name, dialect);
}

// Others read 1e0 as a DECIMAL, FLOAT or REAL as 32 bits, and DOUBLE only with its second word.
std::string WithStandardDoubles(std::string_view text, const std::vector<sql::Token>& tokens) {
  std::string spelled;
  size_t copied = 0;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string word = Lowercase(tokens[i].text);
    const bool is_literal =
        tokens[i].kind == sql::TokenKind::kNumber && word.find('e') != std::string::npos;
    const bool is_type = tokens[i].kind == sql::TokenKind::kWord &&
                         Has({"double", "float", "real"}, word) &&
                         Lowercase(tokens[i + 1].text) != "precision";
    if (!is_literal && !is_type) continue;
    spelled += text.substr(copied, tokens[i].span.begin - copied);
    spelled += is_type ? "DOUBLE PRECISION" : fmt::format("CAST('{}' AS DOUBLE PRECISION)", word);
    copied = tokens[i].span.end;
  }
  return spelled.append(text.substr(copied));
}

}  // namespace

std::optional<std::string> PortableText(const Query& query, SqlDialect dialect) {
  const std::string_view text = Trim(query.source.text());
  const std::vector<sql::Token> tokens = sql::Tokenize(text);
  const bool has_sum = AnyCall(*query.plan.root, [](const AggregateCall& call) {
    return call.function == AggregateFunction::kSum && call.output.type() == kBigint;
  });
  if (!HasPortableWords(tokens, dialect) || AnyExpr(*query.plan.root, [&](const ScalarExpr& expr) {
        return !IsPortableExpr(expr, dialect, has_sum);
      }))
    return std::nullopt;
  return WithStandardDoubles(text, tokens);
}

bool FailsAlike(const ScalarExpr& expr, SqlDialect dialect, bool has_wide_sums) {
  if (const auto* subquery = expr.As<expr::Subquery>())
    return subquery->plan->kind == SubqueryKind::kScalar;
  const expr::Application* call = expr.AsApplication();
  if (call == nullptr) return false;
  const std::string_view name = call->function->name;
  const bool is_integer = expr.type().kind == TypeKind::kBigint;
  // DuckDB's quotient by zero is NULL, and it moves a sum's constant across a comparison.
  if (dialect == SqlDialect::kDuckdb) return false;
  if (name == "%" || (name == "/" && is_integer && !has_wide_sums)) return true;
  if (name == "cast" && is_integer) return true;
  if (dialect != SqlDialect::kPostgres) return false;  // DataFusion's integers wrap.
  if (Has({"+", "-", "*", "abs"}, name)) return is_integer && !has_wide_sums;
  // A DECIMAL of 38 digits may be the binder's choice, and PostgreSQL's have no such limit.
  if (name == "cast" && expr.type().kind == TypeKind::kDecimal)
    return expr.type().precision < kMaxPrecision && expr.arg(0).type() != kVarchar;
  return Has({"gcd", "lcm", "split_part", "substr"}, name);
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
