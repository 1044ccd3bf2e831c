#include "engine/sql/binding/coercion.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"
#include "engine/types/value_text.h"

namespace qe::sql {
namespace {

constexpr int kBigintDigits = 19;

// Empty if `expr` does not convert to the kind by itself.
std::optional<int> ConversionCost(const ScalarExpr& expr, TypeKind to) {
  const TypeKind from = expr.type().kind;
  if (from == to || IsNullLiteral(expr)) return 0;
  if (from == TypeKind::kBigint && to == TypeKind::kDecimal) return 1;
  if (IsNumeric(expr.type()) && to == TypeKind::kDouble) return 2;
  if (from == TypeKind::kDate && to == TypeKind::kTimestamp) return 1;
  if (IsStringLiteral(expr) && IsTemporal(to) && ParseValue(expr.AsLiteral()->string(), {to}))
    return 3;
  return std::nullopt;
}

// The narrowest DECIMAL for an exact number.
DataType AsDecimal(const ScalarExpr& expr) {
  if (expr.type().kind == TypeKind::kDecimal) return expr.type();
  if (IsNullLiteral(expr)) return DataType::Decimal(1, 0);
  const Value* literal = expr.AsLiteral();
  return literal != nullptr ? DecimalTypeOf(literal->integer(), 0)
                            : DataType::Decimal(kBigintDigits, 0);
}

int WholeDigits(const ScalarExpr& expr) {
  return AsDecimal(expr).precision - AsDecimal(expr).scale;
}

int LargestScale(const std::vector<ScalarExpr>& exprs) {
  int scale = 0;
  for (const ScalarExpr& expr : exprs) scale = std::max<int>(scale, AsDecimal(expr).scale);
  return scale;
}

ScalarExpr ToScale(const ScalarExpr& expr, int scale) {
  return Convert(expr, DataType::Decimal(WholeDigits(expr) + scale, scale));
}

// The kind that all convert to most cheaply. `mismatch` is the message if there is none.
TypeKind CommonKind(const std::vector<ScalarExpr>& exprs, std::string_view mismatch, Span span) {
  std::vector<DataType> types;
  for (const ScalarExpr& expr : exprs) {
    if (!IsNullLiteral(expr) && std::ranges::count(types, expr.type().kind, &DataType::kind) == 0) {
      types.push_back(expr.type());
    }
  }
  if (types.empty()) return TypeKind::kBigint;
  // A DATE beside the text of a timestamp compares as a TIMESTAMP.
  std::vector<DataType> candidates = types;
  const auto date = std::ranges::find(types, kDate);
  if (date != types.end()) candidates.push_back(kTimestamp);
  for (const DataType& candidate : candidates) {
    const auto converts = [&](const ScalarExpr& expr) { return Converts(expr, candidate.kind); };
    if (std::ranges::all_of(exprs, converts)) return candidate.kind;
  }
  // A malformed date gets a better message than a clash of types.
  for (const DataType& type : types) {
    for (const ScalarExpr& expr : exprs) {
      if (IsTemporal(type.kind) && IsStringLiteral(expr)) Convert(expr, type);
    }
  }
  Fail(ErrorCategory::kBind, span, "{} {}", mismatch,
       Joined(types, " and ", [](DataType type) { return NameOf(type); }));
}

std::optional<int> CallCost(const Function& function, const std::vector<ScalarExpr>& args) {
  if (function.parameters.size() != args.size()) return std::nullopt;
  int total = 0;
  for (size_t i = 0; i < args.size(); ++i) {
    const std::optional<int> cost = ConversionCost(args[i], function.parameters[i]);
    if (!cost) return std::nullopt;
    total += *cost;
  }
  return total;
}

[[noreturn]] void FailToCall(std::string_view name, const std::vector<ScalarExpr>& args,
                             Span span) {
  for (const ScalarExpr& arg : args) {
    if (IsStringLiteral(arg) && HasNanoseconds(Trim(arg.AsLiteral()->string())))
      FailUnsupported(arg.span(), "nanosecond precision");
  }
  Fail(ErrorCategory::kBind, span, "cannot apply {} to {}", name,
       args.empty() ? "no arguments" : Joined(args, " and ", [](const ScalarExpr& arg) {
         return NameOf(arg.type());
       }));
}

// Whether only its nanoseconds keep `text` from standing for a value of the type.
bool NeedsNanoseconds(std::string_view text, DataType type) {
  if (type != kInterval) return IsTemporal(type.kind) && HasNanoseconds(Trim(text));
  return IntervalHasNanoseconds(Trim(text)) || Lowercase(text).find("nano") != std::string::npos;
}

}  // namespace

bool IsNullLiteral(const ScalarExpr& expr) {
  return expr.AsLiteral() != nullptr && expr.AsLiteral()->is_null();
}

bool IsStringLiteral(const ScalarExpr& expr) {
  return expr.AsLiteral() != nullptr && expr.type() == kVarchar && !IsNullLiteral(expr);
}

const ScalarExpr& FirstNotNull(const std::vector<ScalarExpr>& exprs) {
  const auto found = std::ranges::find_if_not(exprs, IsNullLiteral);
  return found != exprs.end() ? *found : exprs[0];
}

bool Converts(const ScalarExpr& expr, TypeKind kind) {
  return ConversionCost(expr, kind).has_value();
}

ScalarExpr ToText(const ScalarExpr& expr) { return Convert(expr, kVarchar); }

void RefuseUnrepresentable(const ScalarExpr& expr, DataType type) {
  const Value* literal = expr.AsLiteral();
  if (literal == nullptr || literal->is_null()) return;
  if (IsStringLiteral(expr) && NeedsNanoseconds(literal->string(), type))
    FailUnsupported(expr.span(), "nanosecond precision");
  const bool is_whole = expr.type().kind == TypeKind::kDecimal && expr.type().scale == 0;
  if (is_whole && type.is_unsigned && RangeOf(type).max == INT64_MAX &&
      literal->integer() > INT64_MAX) {
    FailUnsupported(expr.span(), "an unsigned value of 64 bits");
  }
}

ScalarExpr ParseLiteral(std::string_view text, DataType type, Span span) {
  std::optional<Value> value = ParseValue(text, type);
  if (!value)
    RefuseUnrepresentable(MakeLiteral(Value::String(std::string(text)), kVarchar, span), type);
  if (!value)
    Fail(ErrorCategory::kBind, span, "cannot read {} as {}", QuoteBriefly(text), NameOf(type));
  return MakeLiteral(*std::move(value), type.Computed(), span);
}

ScalarExpr Convert(const ScalarExpr& expr, DataType type) {
  if (expr.type() == type) return expr;
  if (IsNullLiteral(expr)) return MakeLiteral(Value(), type.Computed(), expr.span());
  if (IsStringLiteral(expr)) return ParseLiteral(expr.AsLiteral()->string(), type, expr.span());
  RefuseUnrepresentable(expr, type);
  ScalarExpr cast = MakeCast(expr, type, expr.span());
  if (const Value* literal = expr.AsLiteral()) {
    Value converted;
    const Routine& routine = cast.AsApplication()->function->routine;
    if (routine.value(SignatureOf(cast), {literal, 1}, converted) == Fault::kNone) {
      return MakeLiteral(std::move(converted), cast.type(), expr.span());
    }
  }
  return cast;
}

ScalarExpr RequireBoolean(const ScalarExpr& expr, std::string_view what) {
  if (!ConversionCost(expr, TypeKind::kBoolean)) {
    Fail(ErrorCategory::kBind, expr.span(), "{} needs a BOOLEAN, not {}", what,
         NameOf(expr.type()));
  }
  return Convert(expr, kBoolean);
}

void Unify(std::vector<ScalarExpr>& exprs, std::string_view what, Span span) {
  DataType type{CommonKind(exprs, fmt::format("{} cannot mix", what), span)};
  if (type.kind == TypeKind::kDecimal) {
    int whole = 0;
    for (const ScalarExpr& expr : exprs) whole = std::max(whole, WholeDigits(expr));
    type = DataType::Decimal(whole + LargestScale(exprs), LargestScale(exprs));
  }
  for (ScalarExpr& expr : exprs) expr = Convert(expr, type);
}

void MakeComparable(std::vector<ScalarExpr>& exprs, Span span) {
  const TypeKind kind = CommonKind(exprs, "cannot compare", span);
  const int scale = kind == TypeKind::kDecimal ? LargestScale(exprs) : 0;
  for (ScalarExpr& expr : exprs) {
    if (kind != TypeKind::kDecimal) {
      expr = Convert(expr, {kind});
    } else {
      expr =
          ToScale(expr, WholeDigits(expr) + scale <= kMaxPrecision ? scale : AsDecimal(expr).scale);
    }
  }
}

ScalarExpr ConvertForColumn(const ScalarExpr& expr, DataType type, std::string_view column) {
  if (!ConversionCost(expr, type.kind) && !(IsNumeric(expr.type()) && IsNumeric(type)) &&
      !IsStringLiteral(expr)) {
    Fail(ErrorCategory::kBind, expr.span(), "column '{}' is {}, and this is {}", column,
         NameOf(type), NameOf(expr.type()));
  }
  return Convert(expr, type);
}

ScalarExpr CallFunction(std::string_view name, std::vector<ScalarExpr> args, Span span,
                        std::span<const Function* const> added) {
  const Function* best = nullptr;
  int best_cost = 0;
  const auto consider = [&](const Function& function) {
    if (function.name != name) return;
    const std::optional<int> cost = CallCost(function, args);
    if (cost && (best == nullptr || *cost < best_cost)) {
      best = &function;
      best_cost = *cost;
    }
  };
  std::ranges::for_each(AllFunctions(), consider);
  for (const Function* function : added) consider(*function);
  if (best == nullptr) FailToCall(name, args, span);
  const int scale = best->same_scale ? LargestScale(args) : 0;
  for (size_t i = 0; i < args.size(); ++i) {
    args[i] = best->parameters[i] == TypeKind::kDecimal
                  ? ToScale(args[i], std::max<int>(scale, AsDecimal(args[i]).scale))
                  : Convert(args[i], {best->parameters[i]});
  }
  return MakeApplication(*best, std::move(args), span);
}

}  // namespace qe::sql
