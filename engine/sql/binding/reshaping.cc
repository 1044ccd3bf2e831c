#include "engine/sql/binding/reshaping.h"

#include <map>
#include <set>
#include <utility>

#include "fmt/core.h"

#include "engine/base/text.h"

namespace qe::sql {
namespace {

// The cell whose index is `entry - first`. It halves the cells, since there may be thousands.
ScalarExpr CellOfEntry(std::span<const ScalarExpr> cells, const ScalarExpr& entry, size_t first) {
  if (cells.size() == 1) return cells[0];
  const size_t half = cells.size() / 2;
  return MakeIf(MakeCondition(expr::Compare{CompareOp::kLess}, {entry, MakeInteger(first + half)},
                              entry.span()),
                CellOfEntry(cells.first(half), entry, first),
                CellOfEntry(cells.subspan(half), entry, first + half));
}

void NumberRepeatedNames(std::vector<Field>& fields) {
  std::set<std::string> taken;
  std::map<std::string, int> last_numbers;
  for (Field& field : fields) {
    const std::string stem = field.name;
    while (!taken.insert(Lowercase(field.name)).second)
      field.name = fmt::format("{}_{}", stem, ++last_numbers[stem]);
  }
}

}  // namespace

Relation Stacked(const Relation& input, const std::vector<StackedColumn>& columns, bool is_sorted,
                 Span span, BindContext& context) {
  Values numbers{{context.columns.New("", "entry", kBigint)}};
  const ScalarExpr entry = MakeColumnRef(numbers.columns[0], span);
  for (size_t i = 0; i < columns[0].cells.size(); ++i) numbers.rows.push_back({MakeInteger(i)});
  OperatorPtr plan = MakeBound(Join{JoinKind::kInner},
                               {input.plan, MakeBound(std::move(numbers), {}, span)}, span);
  if (is_sorted) plan = MakeBound(Sort{{{entry}}}, {plan}, span, Order::kRequired);

  std::vector<Field> fields = input.fields;
  std::vector<ScalarExpr> values;
  values.reserve(fields.size() + columns.size());
  for (const Field& field : fields) values.push_back(context.columns.Read(field.column, span));
  for (const auto& [name, cells] : columns) {
    fields.push_back({"", name, *entry.AsColumn()});
    values.push_back(CellOfEntry(cells, entry, 0));
  }
  return Projected(plan, std::move(fields), values, span, context);
}

Relation Projected(const OperatorPtr& input, std::vector<Field> fields,
                   const std::vector<ScalarExpr>& values, Span span, BindContext& context) {
  NumberRepeatedNames(fields);
  Project project;
  for (Field& field : fields) {
    const ScalarExpr& value = values[project.items.size()];
    field.column = context.columns.Define("", field.name, value);
    field.span = span;
    project.items.push_back({field.column, value});
  }
  return {MakeBound(std::move(project), {input}, span, input->order()), std::move(fields)};
}

}  // namespace qe::sql
