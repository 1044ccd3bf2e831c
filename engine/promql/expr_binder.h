// What the parts of the binder share.
#pragma once

#include "engine/base/error.h"
#include "engine/plan/promql/nodes.h"
#include "engine/promql/ast.h"
#include "engine/promql/options.h"

namespace qe::promql {

struct BindContext {
  SeriesSchemaPtr series;
  const Options& options;
  std::string_view text;
  uint32_t query_begin;
  Request request;
  int repeating_calls = 0;  // Those around the expression being bound that evaluate it twice.

  // What an operation that drops names does to them.
  Naming dropping() const {
    return options.features.delayed_name_removal ? Naming::kMark : Naming::kDrop;
  }
  // Whoever reads these ties the plan to them.
  RequestTimes FixTimes();
  Position PositionOf(Span span) const;
  void RequireExperimental(std::string_view name, Span span) const;
};

enum class Kind : uint8_t { kScalar, kString, kInstantVector, kRangeVector };

// With its article.
std::string_view NameOf(Kind kind);

// A vector is an operator, and a scalar or a string an expression.
struct Bound {
  OperatorPtr op;
  std::optional<ScalarExpr> value;

  Kind kind() const;
};

// expr_binder.cc. The last four throw a `bind` error for another kind, which names `user`.
Bound BindExpr(const ast::Expr& expr, BindContext& context);
OperatorPtr BindVector(const ast::Expr& expr, std::string_view user, BindContext& context);
OperatorPtr BindRangeVector(const ast::Expr& expr, std::string_view user, BindContext& context);
ScalarExpr BindScalar(const ast::Expr& expr, std::string_view user, BindContext& context);
// It FitsInLabel.
std::string BindString(const ast::Expr& expr, std::string_view user, BindContext& context);
// `role` is how an error calls it.
std::string BindLabelName(const ast::Expr& expr, std::string_view role, BindContext& context);

// selector_binder.cc
OperatorPtr BindSelector(const ast::Expr& selector, BindContext& context,
                         TimeRange::Kind instant_kind = TimeRange::Kind::kInstant);
OperatorPtr BindSubquery(const ast::Expr& subquery, BindContext& context);
OperatorPtr BindInfo(const ast::Expr& call, BindContext& context);
// The value of start(), end(), step() or range(), in seconds.
double RequestValue(std::string_view name, BindContext& context);

// operator_binder.cc
Bound BindUnary(const ast::Expr& unary, BindContext& context);
Bound BindBinary(const ast::Expr& binary, BindContext& context);

// call_binder.cc and aggregation_binder.cc
Bound BindCall(const ast::Expr& call, BindContext& context);
OperatorPtr BindAggregation(const ast::Expr& call, BindContext& context);
// Throws unless the call has from `least` to `most` arguments.
void CheckArgumentCount(const ast::Expr& call, size_t least, size_t most);

// plan_builder.cc
OperatorPtr MakeNode(decltype(Node::payload) payload, std::vector<OperatorPtr> inputs, Span span,
                     std::vector<ScalarExpr> arguments = {});
ScalarExpr LabelsRef();
ScalarExpr ValueRef();
ScalarExpr Number(double value, Span span);
ScalarExpr Text(std::string text, Span span);
ScalarExpr EvalTimestamp(Span span);
// A registered function, or an arithmetic operator.
ScalarExpr Apply(std::string_view name, std::vector<ScalarExpr> arguments, Span span);
ScalarExpr Comparison(CompareOp op, ScalarExpr left, ScalarExpr right, Span span);
OperatorPtr Relabelled(const OperatorPtr& input, ScalarExpr labels, Span span);
// With a new value, and without the metric's name.
OperatorPtr Revalued(const OperatorPtr& input, ScalarExpr value, const BindContext& context,
                     Span span);
OperatorPtr Filtered(const OperatorPtr& input, ScalarExpr condition, Span span);
OperatorPtr Sorted(const OperatorPtr& input, std::vector<ScalarExpr> keys, bool descending,
                   Span span);

}  // namespace qe::promql
