#include "engine/plan/properties/validator.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"

#include "engine/base/overloaded.h"
#include "engine/functions/frame_offset.h"
#include "engine/plan/model/lambda.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/promql/validator.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

size_t InputCount(const Operator& op) {
  if (op.As<Join>() != nullptr || op.As<SetOp>() != nullptr || op.As<With>() != nullptr ||
      op.As<Recursive>() != nullptr)
    return 2;
  const bool leaf = op.As<Scan>() != nullptr || op.As<Values>() != nullptr ||
                    op.As<GenerateSeries>() != nullptr || op.As<Ref>() != nullptr ||
                    op.As<GroupRef>() != nullptr;
  return leaf ? 0 : 1;
}

class Validator {
 public:
  Validator(const Operator& op, ErrorCategory category) : op_(op), category_(category) {}

  void Run() const {
    if (language_ == Language::kSql) CheckRelations();
    ForEachExpr(op_, [&](const ScalarExpr& expr) { CheckExpr(expr); });
    if (language_ == Language::kPromql) promql::ValidateKinds(op_, category_);
    CheckPayload();
    absl::flat_hash_set<ColumnId> seen;
    for (const Column& column : op_.columns()) {
      Require(seen.insert(column.id()).second, op_.span(), "a column is emitted twice");
    }
  }

 private:
  void Require(bool holds, Span span, std::string_view problem) const {
    if (!holds) Fail(category_, span, "invalid plan: {}", problem);
  }

  void RequireLanguage(const ScalarExpr& expr, Language language) const {
    Require(language == language_, expr.span(), "the expression is of the other language");
  }

  void CheckRelations() const {
    Require(op_.inputs().size() == InputCount(op_), op_.span(), "wrong number of inputs");
    for (const OperatorPtr& input : op_.inputs()) {
      Require(input->As<Explain>() == nullptr, input->span(), "Explain can only be the root");
      Require(input->properties().kind == ResultKind::kRelation, input->span(),
              "the input must be a relation");
    }
  }

  void RequireType(const ScalarExpr& expr, DataType type) const {
    if (expr.type() == type) return;
    Require(false, expr.span(),
            fmt::format("expected {}, found {}", NameOf(type), NameOf(expr.type())));
  }

  void CheckPayload() const {
    const auto check_predicate = [&](const Predicate& predicate) {
      for (const ScalarExpr& conjunct : predicate.conjuncts) RequireType(conjunct, kBoolean);
    };
    const auto check_items = [&](const std::vector<ProjectItem>& items) {
      for (const ProjectItem& item : items) RequireType(item.expr, item.output.type());
    };
    std::visit(
        Overloaded{
            [&](const Scan& scan) {
              Require(std::ranges::equal(scan.columns, scan.ordinals,
                                         [&](const Column& column, size_t ordinal) {
                                           return column.type() ==
                                                  scan.table->columns.at(ordinal).type.Computed();
                                         }),
                      op_.span(), "a Scan's columns must be its table's");
            },
            [&](const Values& values) {
              for (const std::vector<ScalarExpr>& row : values.rows) {
                Require(row.size() == values.columns.size(), op_.span(),
                        "a row has the wrong width");
                for (size_t i = 0; i < row.size(); ++i)
                  RequireType(row[i], values.columns[i].type());
              }
            },
            [&](const Filter& filter) { check_predicate(filter.predicate); },
            [&](const Join& join) {
              check_predicate(join.predicate);
              CheckMembership(join);
            },
            [&](const Project& project) { check_items(project.items); },
            [&](const Aggregate& aggregate) {
              check_items(aggregate.keys);
              for (const AggregateCall& call : aggregate.calls) CheckCall(call);
            },
            [&](const Window& window) {
              for (const WindowCall& call : window.calls) CheckCall(call);
            },
            [&](const GenerateSeries& series) {
              const DataType type = series.output.type();
              Require((type == kBigint || type == kTimestamp) && series.step != 0, op_.span(),
                      "a Series steps through BIGINTs or TIMESTAMPs, and not by 0");
              RequireType(series.start, type);
              RequireType(series.stop, type);
            },
            [&](const Lateral& lateral) {
              const Operator& rows = *lateral.subquery.As<expr::Subquery>()->plan->root;
              Require(
                  FixesColumnOrder(rows) && std::ranges::equal(lateral.columns, rows.columns(), {},
                                                               &Column::type, &Column::type),
                  op_.span(), "a Lateral's columns must be those that its subquery projects");
            },
            [&](const Unnest& unnest) {
              Require(!unnest.lists.empty(), op_.span(), "an Unnest needs a list");
              for (const auto& [output, list] : unnest.lists)
                RequireType(list, DataType::List(output.type()));
            },
            [&](const SetOp& set) { CheckItems(set.items); },
            [&](const Recursive& recursive) { CheckItems(recursive.items); },
            [](const With&) {},
            [](const Ref&) {},
            [&](const Sort& sort) {
              Require(!sort.keys.empty(), op_.span(), "a Sort needs a key");
            },
            [](const Distinct&) {},
            [](const Limit&) {},
            [](const Promql&) {},
            [](const Explain&) {},
            [](const GroupRef&) {},
        },
        op_.payload());
  }

  void CheckCall(const AggregateCall& call) const {
    Require(ResultType(call.function, call.argument.type()) == call.output.type(), call.span,
            "the aggregate does not take this type");
    const AggregateContract& contract = ContractOf(call.function);
    Require(call.second.has_value() == contract.second.has_value(), call.span,
            "wrong number of arguments");
    if (call.second) RequireType(*call.second, {*contract.second});
    Require(!contract.second_is_constant || call.second->AsLiteral() != nullptr, call.span,
            "the second argument must be a literal");
    Require(contract.observes_order || call.order.empty(), call.span,
            "this aggregate has no order");
    Require(
        !call.distinct || !call.second || contract.observes_order || contract.second_is_constant,
        call.span, "DISTINCT does not apply to pairs");
    if (call.filter) RequireType(*call.filter, kBoolean);
  }

  void CheckCall(const WindowCall& call) const {
    CheckCall(call.aggregate);
    const Span span = call.aggregate.span;
    const auto& [unit, start, end, exclusion] = call.frame;
    Require(start.edge <= end.edge && start.edge != FrameEdge::kUnboundedFollowing &&
                end.edge != FrameEdge::kUnboundedPreceding,
            span, "the frame ends before it starts");
    for (const auto& [edge, offset] : {start, end}) {
      Require(
          offset.has_value() == (edge == FrameEdge::kPreceding || edge == FrameEdge::kFollowing),
          span, "only PRECEDING and FOLLOWING have an offset");
      if (!offset) continue;
      Require(unit != FrameUnit::kRange || call.order.size() == 1, span,
              "a RANGE offset needs one order key");
      Require(IsFrameOffset(*offset->AsLiteral(), offset->type(),
                            unit == FrameUnit::kRange ? call.order[0].expr.type() : kBigint),
              span, "the frame cannot have this offset");
    }
  }

  void CheckItems(const std::vector<SetItem>& items) const {
    for (const SetItem& item : items) {
      for (const size_t side : {0, 1}) {
        const ScalarExpr& source = item.sources[side];
        Require(source.AsColumn() != nullptr && op_.input(side)->properties().Covers(source),
                source.span(), "expected a column of each input in turn");
        RequireType(source, item.output.type());
      }
    }
  }

  void CheckMembership(const Join& join) const {
    Require(join.membership.has_value() == (join.kind == JoinKind::kNullAwareAnti), op_.span(),
            "a null-aware anti join has a membership, and no other join has");
    if (!join.membership) return;
    const ScalarExpr& equality = *join.membership;
    Require(IsEquality(equality) && op_.input(0)->properties().Covers(equality.arg(0)) &&
                op_.input(1)->properties().Covers(equality.arg(1)),
            equality.span(), "a membership must equate a left value with a right one");
  }

  void CheckSubquery(const ScalarExpr& expr, const expr::Subquery& subquery) const {
    const Subplan& subplan = *subquery.plan;
    RequireLanguage(
        expr, subplan.kind == SubqueryKind::kScalarOfVector ? Language::kPromql : Language::kSql);
    Require(subplan.root->As<Explain>() == nullptr, subplan.span, "Explain can only be the root");
    Require(ReadsOnly(*subplan.root, subplan.correlation), subplan.span,
            "the subquery reads an outer column that its correlation does not list");
    std::optional<ScalarExpr> operand;
    if (subplan.kind == SubqueryKind::kIn) {
      operand = expr.arg(0);
      const DataType type = subplan.column().type();
      RequireComparable(*operand, type);
    }
    Require(expr == MakeSubquery(subquery, operand, {}), expr.span(),
            "a subquery's arguments must be its correlation");
  }

  void CheckColumnRef(const ScalarExpr& expr, const expr::ColumnRef& ref) const {
    if (ref.outer_depth > 0) return;  // The subquery that holds this plan answers for it.
    for (const OperatorPtr& input : op_.inputs()) {
      if (const Column* column = input->properties().FindColumn(ref.column.id())) {
        return RequireType(expr, column->type());
      }
    }
    Require(false, expr.span(), fmt::format("no input has column {}", ref.column.QualifiedName()));
  }

  void CheckApplication(const ScalarExpr& expr, const Function& function) const {
    RequireLanguage(expr, function.semantics);
    const std::vector<Argument> types = ArgumentsOf(expr.args());
    Require(function.Takes(types), expr.span(), "the function does not take these types");
    Require(!function.same_scale || types.front().type.scale == types.back().type.scale,
            expr.span(), "the operands must have one scale");
    const auto* cast = expr.As<expr::Cast>();
    Require(expr.type() == (cast != nullptr ? cast->target.Computed() : function.ResultType(types)),
            expr.span(), "the function does not give this type");
  }

  void CheckForEachItem(const ScalarExpr& expr, const expr::ForEachItem& each) const {
    const Lambda& lambda = *each.lambda;
    Require(!expr.args().empty() && expr.arg(0).type().kind == TypeKind::kList &&
                std::ranges::equal(lambda.parameters(), Lambda::ParametersFor(expr.args()), {},
                                   &Column::type, &Column::type),
            expr.span(), "a lambda takes a list's items, and the other arguments");
    Require(!lambda.body().has_subquery(), expr.span(), "a lambda cannot hold a subquery");
    Validate(lambda.owner(), category_);
    if (each.filters) RequireType(lambda.body(), kBoolean);
    RequireType(expr, each.filters ? expr.arg(0).type() : DataType::List(lambda.body().type()));
  }

  // DECIMALs compare at any scale, and instants in any zone.
  void RequireComparable(const ScalarExpr& expr, DataType type) const {
    if (expr.type().kind != type.kind || IsNested(type)) RequireType(expr, type);
  }

  void CheckExpr(const ScalarExpr& expr) const {
    const std::vector<ScalarExpr>& args = expr.args();
    for (const ScalarExpr& arg : args) CheckExpr(arg);
    const auto require_count = [&](bool holds) {
      Require(holds, expr.span(), "wrong number of arguments");
    };
    const auto require_condition = [&](bool count_is_right) {
      require_count(count_is_right);
      RequireType(expr, kBoolean);
    };
    const auto require_all = [&](DataType type) {
      for (const ScalarExpr& arg : args) RequireType(arg, type);
    };
    const auto require_comparable = [&] {
      for (const ScalarExpr& arg : args) RequireComparable(arg, args[0].type());
    };
    std::visit(Overloaded{
                   [&](const expr::ColumnRef& ref) { CheckColumnRef(expr, ref); },
                   [&](const expr::Subquery& subquery) { CheckSubquery(expr, subquery); },
                   [&](const expr::Literal&) { require_count(args.empty()); },
                   [&](const expr::Application& call) { CheckApplication(expr, *call.function); },
                   [&](const expr::ForEachItem& each) { CheckForEachItem(expr, each); },
                   [&](const expr::EvalTimestamp&) { RequireLanguage(expr, Language::kPromql); },
                   [&](const expr::Compare& compare) {
                     RequireLanguage(expr, compare.semantics);
                     require_condition(args.size() == 2);
                     require_comparable();
                   },
                   [&](const expr::IsDistinct&) {
                     require_condition(args.size() == 2);
                     require_comparable();
                   },
                   [&](const expr::InList&) {
                     require_condition(args.size() >= 2);
                     require_comparable();
                   },
                   [&](const expr::Connective&) {
                     require_condition(args.size() >= 2);
                     require_all(kBoolean);
                   },
                   [&](const expr::Not&) {
                     require_condition(args.size() == 1);
                     require_all(kBoolean);
                   },
                   [&](const expr::IsNull&) { require_condition(args.size() == 1); },
                   [&](const expr::Fails&) { require_condition(args.size() == 1); },
                   [&](const expr::Case&) {
                     require_count(args.size() >= 3 && args.size() % 2 == 1);
                     for (size_t i = 0; i < args.size(); ++i) {
                       const bool is_condition = i % 2 == 0 && i + 1 < args.size();
                       RequireType(args[i], is_condition ? kBoolean : expr.type());
                     }
                   },
                   [&](const expr::Coalesce&) {
                     require_count(!args.empty());
                     require_all(expr.type());
                   },
               },
               expr.payload());
  }

  const Operator& op_;
  ErrorCategory category_;
  Language language_ = LanguageOf(op_);
};

}  // namespace

void Validate(const Operator& root, ErrorCategory category, const Correlation& correlation) {
  ForEachOperator(root, [&](const Operator& op) { ValidateNode(op, category); });
  if (!ReadsOnly(root, correlation)) {
    Fail(category, root.span(), "invalid plan: an outer reference needs an enclosing plan");
  }
}

void ValidateNode(const Operator& op, ErrorCategory category) { Validator(op, category).Run(); }

}  // namespace qe
