#include "engine/sql/binding/coercion.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/folding.h"
#include "engine/types/timestamps.h"
#include "engine/types/value_text.h"

namespace qe::sql {
namespace {

// A NULL literal has the NULL type here, whatever type it was given.
Argument ArgumentOf(const ScalarExpr& expr) {
  return IsNullLiteral(expr) ? Argument{kNullType} : Argument{expr.type(), expr.AsLiteral()};
}

std::vector<Argument> LooseArgumentsOf(const std::vector<ScalarExpr>& exprs) {
  std::vector<Argument> arguments(exprs.size());
  std::ranges::transform(exprs, arguments.begin(), ArgumentOf);
  return arguments;
}

int ScaleOf(const ScalarExpr& expr) { return AsDecimal(ArgumentOf(expr)).scale; }
int WholeDigits(const ScalarExpr& expr) {
  return AsDecimal(ArgumentOf(expr)).precision - ScaleOf(expr);
}

int LargestScale(const std::vector<ScalarExpr>& exprs) {
  int scale = 0;
  for (const ScalarExpr& expr : exprs) scale = std::max(scale, ScaleOf(expr));
  return scale;
}

ScalarExpr ToScale(const ScalarExpr& expr, int scale) {
  return Convert(expr, DataType::Decimal(WholeDigits(expr) + scale, scale));
}

// `mismatch` is the message if there is none. That of nothing but NULL literals is BIGINT.
DataType RequireCommonType(const std::vector<ScalarExpr>& exprs, std::string_view mismatch,
                           Span span) {
  if (std::ranges::all_of(exprs, IsNullLiteral)) return kBigint;
  if (const std::optional<DataType> common = CommonType(LooseArgumentsOf(exprs))) return *common;
  std::vector<DataType> types;
  for (const ScalarExpr& expr : exprs) {
    const auto is_like = [&](DataType type) {
      return IsNested(type) ? type == expr.type() : type.kind == expr.type().kind;
    };
    if (!IsNullLiteral(expr) && std::ranges::none_of(types, is_like)) types.push_back(expr.type());
  }
  // A malformed date gets a better message than a clash of types.
  for (const DataType& type : types) {
    for (const ScalarExpr& expr : exprs) {
      if (IsReadFromLiteral(type) && IsStringLiteral(expr)) Convert(expr, type);
    }
  }
  Fail(ErrorCategory::kBind, span, "{} {}", mismatch,
       Joined(types, " and ", [](DataType type) { return NameOf(type); }));
}

// An overload that takes a call's arguments, and the types that it converts them to. A plain
// function's DECIMALs still lack their digits.
struct Overload {
  const Function* function;
  std::vector<DataType> parameters;
  int cost = 0;
};

std::optional<Overload> Fit(const Function& function, std::span<const Argument> arguments) {
  // Only a BindRule may ask for a conversion that is not implicit.
  constexpr int kCostOfCast = 4;
  Overload overload{&function};
  if (function.is_generic()) {
    std::optional<Signature> types = function.bind(arguments);
    if (!types) return std::nullopt;
    overload.parameters = std::move(types->arguments);
  }
  for (const TypeKind kind : function.parameters) overload.parameters.push_back({kind});
  if (overload.parameters.size() != arguments.size()) return std::nullopt;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::optional<int> cost = ConversionCost(arguments[i], overload.parameters[i]);
    if (!cost && !function.is_generic()) return std::nullopt;
    overload.cost += cost.value_or(kCostOfCast);
  }
  return overload;
}

[[noreturn]] void FailToCall(std::string_view name, const std::vector<ScalarExpr>& args,
                             Span span) {
  Fail(ErrorCategory::kBind, span, "cannot apply {} to {}", name,
       args.empty() ? "no arguments" : Joined(args, " and ", [](const ScalarExpr& arg) {
         return NameOf(arg.type());
       }));
}

// Whether a column of the type `to` takes the value. No field, and no nanosecond, may get lost.
bool IsStoredAs(DataType from, DataType to, bool is_constant) {
  if (from == kNullType || (IsNumeric(from) && IsNumeric(to)) || (from == kVarchar && is_constant))
    return true;
  if (IsTimestamp(from) && IsTimestamp(to)) return CountsNanoseconds(from) <= CountsNanoseconds(to);
  if (!IsNested(from)) return ConversionCost({from}, to).has_value();
  if (from.kind == TypeKind::kStruct && to.kind == from.kind &&
      std::ranges::count_if(PairFields(from, to), &std::optional<size_t>::has_value) <
          std::ssize(from.fields()))
    return false;
  return AllPairedParts(from, to,
                        [&](DataType a, DataType b) { return IsStoredAs(a, b, is_constant); });
}

// A cast from one zone to another changes no instant, and would hide a column from pruning.
ScalarExpr InAnyZone(const ScalarExpr& expr) {
  const bool only_moves =
      expr.As<expr::Cast>() != nullptr && expr.arg(0).type().kind == expr.type().kind;
  return only_moves ? InAnyZone(expr.arg(0)) : expr;
}

}  // namespace

bool IsNullLiteral(const ScalarExpr& expr) {
  return expr.AsLiteral() != nullptr && expr.AsLiteral()->is_null();
}

bool IsStringLiteral(const ScalarExpr& expr) { return qe::IsStringLiteral(ArgumentOf(expr)); }

const ScalarExpr& FirstNotNull(const std::vector<ScalarExpr>& exprs) {
  const auto found = std::ranges::find_if_not(exprs, IsNullLiteral);
  return found != exprs.end() ? *found : exprs[0];
}

bool Converts(const ScalarExpr& expr, TypeKind kind) {
  return expr.type().kind == kind ||
         (!TraitsOf(kind).is_nested && ConversionCost(ArgumentOf(expr), {kind}));
}

ScalarExpr ToText(const ScalarExpr& expr) { return Convert(expr, kVarchar); }

DataType WithDefaultZone(DataType type, const TimeZone* zone) {
  if (zone == nullptr) return type;
  return MapLeafTypes(type, [&](DataType leaf) {
    return IsZoned(leaf) && leaf.zone() == nullptr ? leaf.InZone(zone) : leaf;
  });
}

ScalarExpr WithDefaultZone(const ScalarExpr& expr, const TimeZone* zone) {
  return Convert(expr, WithDefaultZone(expr.type(), zone));
}

ScalarExpr ParseLiteral(std::string_view text, DataType type, Span span) {
  if (std::optional<Value> value = ParseValue(text, type))
    return MakeLiteral(*std::move(value), type.Computed(), span);
  const bool is_too_fine =
      IsTimestamp(type) && ParseValue(text, TimestampType(IsZoned(type), true));
  throw Error(ErrorCategory::kBind,
              fmt::format("cannot read {} as {}", QuoteBriefly(text), NameOf(type)), span,
              is_too_fine ? "it has nanoseconds, which need the type " +
                                NameOf(TimestampType(IsZoned(type), true))
                          : "");
}

ScalarExpr Convert(const ScalarExpr& expr, DataType type) {
  if (expr.type() == type) return expr;
  if (IsNullLiteral(expr)) return MakeLiteral(Value(), type.Computed(), expr.span());
  if (IsStringLiteral(expr) && !IsNested(type))
    return ParseLiteral(expr.AsLiteral()->string(), type, expr.span());
  const ScalarExpr cast = MakeCast(expr, type, expr.span());
  return expr.AsLiteral() != nullptr ? Fold(cast) : cast;
}

ScalarExpr RequireBoolean(const ScalarExpr& expr, std::string_view what) {
  if (!Converts(expr, TypeKind::kBoolean)) {
    Fail(ErrorCategory::kBind, expr.span(), "{} needs a BOOLEAN, not {}", what,
         NameOf(expr.type()));
  }
  return Convert(expr, kBoolean);
}

void Unify(std::vector<ScalarExpr>& exprs, std::string_view what, Span span) {
  const DataType type = RequireCommonType(exprs, fmt::format("{} cannot mix", what), span);
  for (ScalarExpr& expr : exprs) expr = Convert(expr, type);
}

void MakeComparable(std::vector<ScalarExpr>& exprs, Span span) {
  const DataType type = RequireCommonType(exprs, "cannot compare", span);
  const bool has_scales = type.kind == TypeKind::kDecimal && type != kUbigint;
  const int scale = has_scales ? LargestScale(exprs) : 0;
  for (ScalarExpr& expr : exprs) {
    if (has_scales) {
      expr = ToScale(expr, WholeDigits(expr) + scale <= kMaxPrecision ? scale : ScaleOf(expr));
    } else {
      expr = IsZoned(type) ? InAnyZone(Convert(expr, type)) : AsKey(Convert(expr, type));
    }
  }
}

ScalarExpr ConvertForColumn(const ScalarExpr& expr, DataType type, std::string_view column,
                            const TimeZone* session_zone) {
  const bool is_constant = IsStringLiteral(expr) || (IsNested(type) && !ReadsColumns(expr));
  if (!IsStoredAs(ArgumentOf(expr).type, type, is_constant)) {
    Fail(ErrorCategory::kBind, expr.span(), "column '{}' is {}, and this is {}", column,
         NameOf(type), NameOf(expr.type()));
  }
  const DataType as_read = WithDefaultZone(type, session_zone);
  return Convert(as_read == type ? expr : Convert(expr, as_read), type);
}

ScalarExpr CallFunction(std::string_view name, std::vector<ScalarExpr> args, Span span,
                        std::span<const Function* const> added) {
  const std::vector<Argument> arguments = LooseArgumentsOf(args);
  std::optional<Overload> best;
  const auto consider = [&](const Function& function) {
    std::optional<Overload> overload =
        function.name == name ? Fit(function, arguments) : std::nullopt;
    if (overload && (!best || overload->cost < best->cost)) best = std::move(overload);
  };
  try {
    std::ranges::for_each(AllFunctions(), consider);
  } catch (const Error& error) {
    throw error.OrAt(span);  // The result's type is too deep.
  }
  for (const Function* function : added) consider(*function);
  if (!best) FailToCall(name, args, span);
  const int scale = best->function->same_scale ? LargestScale(args) : 0;
  for (size_t i = 0; i < args.size(); ++i) {
    const bool keeps_digits =
        !best->function->is_generic() && best->parameters[i].kind == TypeKind::kDecimal;
    args[i] = keeps_digits ? ToScale(args[i], std::max(scale, ScaleOf(args[i])))
                           : Convert(args[i], best->parameters[i]);
  }
  return MakeApplication(*best->function, std::move(args), span);
}

}  // namespace qe::sql
