#include "engine/sql/binding/summarize_binder.h"

#include "engine/base/text.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/expr_binder.h"
#include "engine/sql/binding/reshaping.h"

namespace qe::sql {
namespace {

class SummaryBinder {
 public:
  SummaryBinder(Span span, BindContext& context) : span_(span), context_(context) {}

  Relation Bind(const Relation& source) {
    std::vector<StackedColumn> columns;
    for (const char* name : {"column_name", "column_type", "min", "max", "approx_unique", "avg",
                             "std", "q25", "q50", "q75", "count", "null_percentage"})
      columns.push_back({name});
    const ScalarExpr rows = Add(AggregateFunction::kCountRows, MakeBoolean(true));
    for (const Field& field : Scope(source.fields).Expand({ExprKind::kStar, span_})) {
      const std::vector<ScalarExpr> cells = SummaryOf(field, rows);
      for (size_t i = 0; i < cells.size(); ++i) columns[i].cells.push_back(cells[i]);
    }
    return Stacked({MakeBound(aggregate_, {source.plan}, span_)}, columns, /*is_sorted=*/true,
                   span_, context_);
  }

 private:
  std::vector<ScalarExpr> SummaryOf(const Field& field, const ScalarExpr& rows) {
    using enum AggregateFunction;
    const ScalarExpr value = AsKey(MakeColumnRef(field.column, span_));
    ScalarExpr none = MakeLiteral(Value(), kVarchar, span_);
    const bool is_number = IsNumeric(value.type());
    const auto of_number = [&](AggregateFunction function) {
      return is_number ? ToText(Add(function, Convert(value, kDouble))) : none;
    };
    const auto quartile = [&](double fraction) {
      if (value.type() == kBoolean || IsHeldAsBytes(value.type())) return none;
      ScalarExpr result = ToText(Add(kPercentileDisc, value));
      aggregate_.calls.back().second = MakeLiteral(Value::Double(fraction), kDouble, span_);
      return result;
    };
    const ScalarExpr distinct = Add(kCount, value);
    aggregate_.calls.back().distinct = true;
    const Scope no_columns;
    const ScalarExpr null_percentage =
        ExprBinder(no_columns, context_, {"SUMMARIZE"})
            .Expand("CAST(100e0 * ($1 - $2) / nullif($1, 0) AS DECIMAL(9,2))",
                    {rows, Add(kCount, value)}, span_);
    return {MakeLiteral(Value::String(field.name), kVarchar, span_),
            MakeLiteral(Value::String(NameOf(value.type())), kVarchar, span_),
            ToText(Add(kMin, value)),
            ToText(Add(kMax, value)),
            distinct,
            of_number(kAvg),
            of_number(kStddevSamp),
            quartile(0.25),
            quartile(0.5),
            quartile(0.75),
            rows,
            null_percentage};
  }

  ScalarExpr Add(AggregateFunction function, const ScalarExpr& argument) {
    const Column output = context_.columns.New("", Lowercase(NameOf(function)),
                                               *ResultType(function, argument.type()));
    aggregate_.calls.push_back({output, function, argument, span_});
    return MakeColumnRef(output, span_);
  }

  Span span_;
  BindContext& context_;
  Aggregate aggregate_;
};

}  // namespace

Relation BindSummarize(const Relation& source, Span span, BindContext& context) {
  context.catalog.NeedEveryType();
  return SummaryBinder(span, context).Bind(source);
}

}  // namespace qe::sql
