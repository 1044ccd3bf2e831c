#include "engine/sql/binding/row_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/common_type.h"
#include "engine/plan/model/references.h"
#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/coercion.h"
#include "engine/sql/binding/query_binder.h"

namespace qe::sql {
namespace {

using RowValues = std::vector<ScalarExpr>;

bool IsRowValue(const Expr& expr) {
  return expr.kind == ExprKind::kRow ||
         (expr.kind == ExprKind::kCall && EqualsIgnoringCase(expr.text, "row"));
}

bool IsConjunctOf(const Expr& conjunct, const Expr& predicate) {
  return &conjunct == &predicate || (predicate.kind == ExprKind::kAnd &&
                                     std::ranges::any_of(predicate.args, [&](const Expr& arg) {
                                       return IsConjunctOf(conjunct, arg);
                                     }));
}

class RowBinder {
 public:
  RowBinder(const ExprBinder& binder, const Expr& test)
      : binder_(binder),
        test_(test),
        span_(test.span),
        operand_(binder.BindEach(test.args[0].args)) {}

  ScalarExpr Bind() const {
    if (test_.kind == ExprKind::kIsNull) return Nulls(operand_, expr::kAnd, test_.negated);
    if (test_.kind == ExprKind::kInfix)
      return Compared(*CompareOpOf(test_.text), operand_, Other(1));
    const ScalarExpr holds = test_.kind == ExprKind::kInSubquery ? InSubquery()
                             : test_.kind == ExprKind::kInList   ? InList()
                                                                 : Between();
    return test_.negated ? MakeCondition(expr::Not{}, {holds}, span_) : holds;
  }

 private:
  void RequireWidth(size_t width, Span span) const {
    if (width != operand_.size())
      Fail(ErrorCategory::kBind, span, "cannot compare a row of {} values with one of {}",
           operand_.size(), width);
  }

  RowValues Other(size_t index) const {
    RequireWidth(test_.args[index].args.size(), test_.args[index].span);
    return binder_.BindEach(test_.args[index].args);
  }

  ScalarExpr Nulls(const RowValues& row, expr::Connective connective, bool negated) const {
    RowValues tests;
    for (const ScalarExpr& value : row)
      tests.push_back(MakeCondition(expr::IsNull{negated}, {value}, span_));
    return MakeConnective(connective, std::move(tests), span_);
  }

  // The first pair that is not equal decides an order.
  ScalarExpr Compared(CompareOp op, const RowValues& a, const RowValues& b) const {
    const auto pair = [&](CompareOp of, size_t i) {
      RowValues sides = {a[i], b[i]};
      MakeComparable(sides, span_);
      return MakeCondition(expr::Compare{of}, std::move(sides), span_);
    };
    RowValues terms;
    if (op == CompareOp::kEqual || op == CompareOp::kNotEqual) {
      for (size_t i = 0; i < a.size(); ++i) terms.push_back(pair(op, i));
      return MakeConnective(op == CompareOp::kEqual ? expr::kAnd : expr::kOr, std::move(terms),
                            span_);
    }
    const CompareOp strict = Holds(op, -1) ? CompareOp::kLess : CompareOp::kGreater;
    RowValues equal_before;
    for (size_t i = 0; i < a.size(); ++i) {
      equal_before.push_back(pair(i + 1 < a.size() ? strict : op, i));
      terms.push_back(MakeConnective(expr::kAnd, equal_before, span_));
      equal_before.back() = pair(CompareOp::kEqual, i);
    }
    return MakeConnective(expr::kOr, std::move(terms), span_);
  }

  ScalarExpr Between() const {
    return MakeConnective(expr::kAnd,
                          {Compared(CompareOp::kGreaterEqual, operand_, Other(1)),
                           Compared(CompareOp::kLessEqual, operand_, Other(2))},
                          span_);
  }

  ScalarExpr InList() const {
    RowValues equalities;
    for (size_t i = 1; i < test_.args.size(); ++i)
      equalities.push_back(Compared(CompareOp::kEqual, operand_, Other(i)));
    return MakeConnective(expr::kOr, std::move(equalities), span_);
  }

  // A row without NULLs is looked up as a struct, by its hash. If it is not found, the answer is
  // NULL where NULLs on either side keep some row from differing. Only rows with NULLs are paired.
  ScalarExpr InSubquery() const {
    ScalarExpr is_member =
        MakeConnective(expr::kAnd, {Nulls(operand_, expr::kAnd, true), IsInAsStruct()}, span_);
    const Expr* predicate = binder_.clause().predicate;
    if (!test_.negated && predicate != nullptr && IsConjunctOf(test_, *predicate)) return is_member;
    return binder_.Expand("$1 OR (($2 OR $3) AND NULL)",
                          {is_member, MayEqual(true), MayEqual(false)}, span_);
  }

  // Each use of the subquery needs columns of its own.
  std::pair<OperatorPtr, RowValues> BindSubqueryRows() const {
    const Select& select = *test_.subquery;
    binder_.context().nesting.CountSubquery(select.parentheses);
    const Relation query =
        BindQuery(select, binder_.context(), {&binder_.scope(), binder_.clause().takes_aggregates});
    RequireWidth(query.fields.size(), select.parentheses);
    RowValues values;
    for (const Field& field : query.fields)
      values.push_back(binder_.context().columns.Read(field.column, span_));
    return {query.plan, std::move(values)};
  }

  ScalarExpr Ask(SubqueryKind kind, const OperatorPtr& root,
                 std::optional<ScalarExpr> operand) const {
    const Span span = test_.subquery->parentheses;
    return MakeSubquery(
        {MakeSubplan({kind, root, OuterReferences(*root), span.begin, span}), false},
        std::move(operand), span_);
  }

  ScalarExpr IsInAsStruct() const {
    const auto [plan, values] = BindSubqueryRows();
    std::array<RowValues, 2> fields;
    for (size_t i = 0; i < values.size(); ++i) {
      RowValues sides = {operand_[i], values[i]};
      Unify(sides, "IN", span_);
      for (const size_t side : {0, 1})
        fields[side].insert(fields[side].end(),
                            {MakeLiteral(Value::String(UnnamedField(i)), kVarchar), sides[side]});
    }
    RowValues structs = {CallFunction("named_struct", fields[0], span_),
                         CallFunction("named_struct", fields[1], span_)};
    MakeComparable(structs, span_);
    const Column row = binder_.context().columns.New("", "row", structs[1].type());
    return Ask(SubqueryKind::kIn, MakeBound(Project{{{row, structs[1]}}}, {plan}, span_),
               structs[0]);
  }

  // Whether some row does not differ from the operand, where one of the two has a NULL.
  ScalarExpr MayEqual(bool null_is_in_operand) const {
    const auto [plan, values] = BindSubqueryRows();
    // A subquery in the operand is bound again too.
    RowValues outer;
    for (const ScalarExpr& value : binder_.BindEach(test_.args[0].args)) {
      outer.push_back(MapReferences(value, [](const expr::ColumnRef& ref) {
        return expr::ColumnRef{ref.column, ref.outer_depth + 1};
      }));
    }
    const Predicate predicate{
        {Nulls(null_is_in_operand ? outer : values, expr::kOr, false),
         MakeCoalesce({Compared(CompareOp::kEqual, outer, values), MakeBoolean(true)})}};
    return Ask(SubqueryKind::kExists, MakeBound(Filter{predicate}, {plan}, span_), std::nullopt);
  }

  const ExprBinder& binder_;
  const Expr& test_;
  Span span_;
  RowValues operand_;
};

}  // namespace

bool TestsRows(const Expr& expr) {
  const bool is_test = expr.kind == ExprKind::kIsNull || expr.kind == ExprKind::kInList ||
                       expr.kind == ExprKind::kInSubquery || expr.kind == ExprKind::kBetween ||
                       (expr.kind == ExprKind::kInfix && CompareOpOf(expr.text));
  return is_test && std::ranges::all_of(expr.args, IsRowValue) && !expr.args[0].args.empty();
}

ScalarExpr BindRowTest(const ExprBinder& binder, const Expr& expr) {
  return RowBinder(binder, expr).Bind();
}

}  // namespace qe::sql
