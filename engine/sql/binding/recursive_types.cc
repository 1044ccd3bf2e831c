#include "engine/sql/binding/recursive_types.h"

#include <algorithm>

#include "engine/sql/binding/coercion.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

// Later rounds may need more digits before the point than the first.
DataType WithAllDigits(DataType type) {
  return type.kind == TypeKind::kDecimal ? DataType::Decimal(kMaxPrecision, type.scale) : type;
}

// Empty if no type holds both.
std::optional<DataType> TypeForBoth(DataType type, const ScalarExpr& next) try {
  std::vector both = {MakeCast(MakeLiteral(Value(), type), type, next.span()), next};
  Unify(both, "a recursive query", next.span());
  return WithAllDigits(both[0].type());
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

RecursiveTypes::RecursiveTypes(const std::vector<ScalarExpr>& start, const Select& step)
    : step_(step) {
  for (const ScalarExpr& value : start)
    columns_.push_back({WithAllDigits(value.type()), IsNullLiteral(value)});
}

bool RecursiveTypes::WidenFor(const std::vector<ScalarExpr>& next,
                              const std::vector<Field>& fields) {
  // A column may widen once for its own sake, and again after each other column that it reads.
  const size_t most_widenings = std::min<size_t>(columns_.size() + 1, 4);
  bool has_widened = false;
  for (size_t i = 0; i < columns_.size(); ++i) {
    ColumnType& column = columns_[i];
    const std::optional<DataType> wider = column.is_bare_null && column.widenings == 0
                                              ? WithAllDigits(next[i].type())
                                              : TypeForBoth(column.type, next[i]);
    if (wider == column.type) continue;
    if (!column.first_misfit) column.first_misfit = Misfit(i, next[i], fields[i]);
    if (!wider || ++column.widenings > most_widenings) throw Error(*column.first_misfit);
    column.type = *wider;
    has_widened = true;
  }
  return has_widened;
}

Error RecursiveTypes::Misfit(size_t column, const ScalarExpr& next, const Field& field) const {
  const std::string type = NameOf(columns_[column].type);
  const auto is_star = [](const SelectItem& item) { return item.expr.kind == ExprKind::kStar; };
  const bool is_written =
      step_.items.size() == columns_.size() && std::ranges::none_of(step_.items, is_star);
  return {ErrorCategory::kBind,
          fmt::format("column '{}' is {} in the first round, and {} in the next", field.name, type,
                      NameOf(next.type())),
          next.span(),
          fmt::format("write CAST({} AS {}) here, or cast both parts to a type that suits both",
                      is_written ? FormatExpr(step_.items[column].expr) : "...", type)};
}

}  // namespace qe::sql
