#include "engine/plan/promql/validator.h"

#include <algorithm>

#include "engine/base/overloaded.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/promql/derivation.h"

namespace qe::promql {
namespace {

using enum ResultKind;

class KindValidator {
 public:
  KindValidator(const Operator& op, ErrorCategory category) : op_(op), category_(category) {}

  void Run() const {
    if (const auto* own = op_.As<Promql>()) return std::visit(*this, own->node->payload);
    RequireInputs({kInstantVector});
    if (const auto* project = op_.As<Project>()) return CheckProject(*project);
    if (const auto* filter = op_.As<Filter>()) {
      for (const ScalarExpr& conjunct : filter->predicate.conjuncts) CheckNumeric(conjunct, true);
      return;
    }
    Require(op_.As<Sort>() != nullptr, op_.span(), "this operator takes a relation");
    for (const SortKey& key : op_.As<Sort>()->keys) {
      if (!IsValue(key.expr)) CheckTextual(key.expr);
    }
  }

  void operator()(const Request& request) const {
    const std::vector<ScalarExpr>& arguments = ArgumentsOf(op_);
    Require(op_.inputs().size() + arguments.size() == 1, op_.span(),
            "a Request has either an input or a value");
    Require(!request.times || (request.times->start <= request.times->end &&
                               (request.is_range() || request.times->start == request.times->end)),
            op_.span(), "a Request cannot end before it starts");
    if (arguments.empty()) {
      const bool is_matrix = op_.input()->properties().kind == kRangeVector && !request.is_range();
      return RequireShape({is_matrix ? kRangeVector : kInstantVector});
    }
    const Value* literal = arguments[0].AsLiteral();
    const bool is_string = arguments[0].type() == kVarchar && literal != nullptr &&
                           !literal->is_null() && !request.is_range();
    if (!is_string) RequireShape({}, 1);
  }

  void operator()(const SeriesScan&) const { RequireShape({}); }

  void operator()(const TimeRange& range) const {
    RequireShape({kSeries});
    Require(range.range > 0, op_.span(), "a range must be positive");
    Require(range.extension == Extension::kNone || range.kind == TimeRange::Kind::kRange,
            op_.span(), "only a range vector can be anchored or smoothed");
  }

  void operator()(const TimeShift&) const {
    const bool is_range = !op_.inputs().empty() && op_.input()->properties().kind == kRangeVector;
    RequireShape({is_range ? kRangeVector : kInstantVector});
  }

  void operator()(const PromqlSubquery& subquery) const {
    RequireShape({kInstantVector});
    Require(subquery.range > 0 && subquery.step > 0, op_.span(),
            "a range and a step must be positive");
  }

  void operator()(const RangeAggregate& aggregate) const {
    RequireShape({kRangeVector}, aggregate.function->parameters);
  }

  void operator()(const GroupAggregate& aggregate) const {
    RequireShape({kInstantVector}, aggregate.aggregation->takes_quantile ? 1 : 0);
  }

  void operator()(const GroupLimit&) const {
    RequireShape({kInstantVector}, 1);
    const auto* sort = op_.input()->As<Sort>();
    Require(op_.input()->As<GroupRef>() != nullptr ||
                (sort != nullptr && sort->keys.size() == 1 && IsValue(sort->keys[0].expr)),
            op_.span(), "a Limit's input must be a Sort by value");
  }

  void operator()(const Histogram& histogram) const {
    const size_t any = std::max<size_t>(ArgumentsOf(op_).size(), 1);
    const size_t count = histogram.is_fraction ? 2 : histogram.quantile_label.empty() ? 1 : any;
    RequireShape({kInstantVector}, count);
    Require(histogram.positions.size() == count + 1, op_.span(),
            "the vector and each argument need a position");
  }

  void operator()(const CountValues&) const { RequireShape({kInstantVector}); }
  void operator()(const SeriesSample&) const { RequireShape({kInstantVector}, 1); }
  void operator()(const BinaryOp&) const { RequireShape({kInstantVector, kInstantVector}); }
  void operator()(const VectorSetOp&) const { RequireShape({kInstantVector, kInstantVector}); }
  void operator()(const VectorFromScalar&) const { RequireShape({}, 1); }
  void operator()(const OfHistogram&) const { RequireShape({kInstantVector}); }
  void operator()(const Absent&) const { RequireShape({kInstantVector}); }
  void operator()(const InfoEnrich&) const { RequireShape({kInstantVector, kInstantVector}); }

 private:
  static bool IsValue(const ScalarExpr& expr) {
    return expr.AsColumn() != nullptr && *expr.AsColumn() == ValueColumn();
  }

  void Require(bool holds, Span span, std::string_view problem) const {
    if (!holds) Fail(category_, span, "invalid plan: {}", problem);
  }

  void RequireKind(const Operator& input, ResultKind kind) const {
    if (input.properties().kind == kind) return;
    Require(false, input.span(),
            fmt::format("expected {}, found {}", NameOf(kind), NameOf(input.properties().kind)));
  }

  void RequireInputs(std::initializer_list<ResultKind> kinds) const {
    Require(op_.inputs().size() == kinds.size(), op_.span(), "wrong number of inputs");
    for (size_t i = 0; i < kinds.size(); ++i) RequireKind(*op_.input(i), kinds.begin()[i]);
  }

  void RequireShape(std::initializer_list<ResultKind> inputs, size_t arguments = 0) const {
    RequireInputs(inputs);
    Require(ArgumentsOf(op_).size() == arguments, op_.span(), "wrong number of arguments");
    for (const ScalarExpr& argument : ArgumentsOf(op_)) {
      Require(argument.type() == kDouble, argument.span(), "expected a scalar");
      CheckNumeric(argument, false);
    }
  }

  void CheckProject(const Project& project) const {
    const std::vector<ProjectItem>& items = project.items;
    Require(std::ranges::equal(items, SampleColumns(), {}, &ProjectItem::output) &&
                items[1].passes_through() && IsLabelSet(items[0].expr),
            op_.span(), "a Project must give a label set, col(time) and a value");
    CheckTextual(items[0].expr);
    CheckNumeric(items[2].expr, true);
  }

  // What is computed for each sample. It cannot fail, and is never NULL.
  void CheckNumeric(const ScalarExpr& expr, bool has_sample) const {
    const bool is_allowed = std::visit(
        Overloaded{
            [&](const expr::ColumnRef&) { return has_sample && IsValue(expr); },
            [](const expr::Literal& literal) { return !literal.value.is_null(); },
            [&](const expr::Subquery& subquery) {
              const Subplan& subplan = *subquery.plan;
              RequireKind(*subplan.root, kInstantVector);
              return subplan.kind == SubqueryKind::kScalarOfVector && !subplan.is_correlated();
            },
            [&]<typename T>(const T&) {
              return expr.AsApplication() != nullptr || std::is_same_v<T, expr::EvalTimestamp> ||
                     std::is_same_v<T, expr::Case> || std::is_same_v<T, expr::Not> ||
                     (std::is_same_v<T, expr::Compare> && expr.arg(0).type() == kDouble);
            },
        },
        expr.payload());
    Require(is_allowed && (expr.type() == kDouble || expr.type() == kBoolean), expr.span(),
            has_sample ? "expected a function of col(value)" : "expected a scalar");
    for (const ScalarExpr& arg : expr.args()) CheckNumeric(arg, has_sample);
  }

  // What is computed once for each series.
  void CheckTextual(const ScalarExpr& expr) const {
    const Value* literal = expr.AsLiteral();
    const expr::Application* call = expr.AsApplication();
    Require(expr.type() == kVarchar &&
                (literal != nullptr ? !literal->is_null() && FitsInLabel(literal->string())
                                    : call != nullptr || IsLabelSet(expr)),
            expr.span(), "expected a function of col(labels)");
    for (size_t i = 0; i < expr.args().size(); ++i) {
      const bool takes_set = i == 0 && TakesLabelSet(*call->function);
      Require(IsLabelSet(expr.arg(i)) == takes_set, expr.arg(i).span(),
              takes_set ? "expected a label set" : "expected text");
      CheckTextual(expr.arg(i));
    }
  }

  const Operator& op_;
  ErrorCategory category_;
};

}  // namespace

void ValidateKinds(const Operator& op, ErrorCategory category) {
  KindValidator(op, category).Run();
}

}  // namespace qe::promql
