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
  // How many of the calls around the current expression evaluate it twice.
  int repeating_calls = 0;
  // Whether only the count and the sum of the current expression's histograms are used. Only then
  // does Prometheus warn of a sum in which some histograms follow a reset.
  bool uses_only_totals = false;

  // Whether an operation drops a metric's name at once, or marks it for delayed removal.
  Naming dropping() const {
    return options.features.delayed_name_removal ? Naming::kMark : Naming::kDrop;
  }
  // Returns the request's times, and marks the plan as holding for those times only.
  RequestTimes FixTimes();
  Position PositionOf(Span span) const;
  void RequireExperimental(std::string_view name, Span span) const;
};

enum class Kind : uint8_t { kScalar, kString, kInstantVector, kRangeVector };

// The kind's name for a message, with its article: "an instant vector".
std::string_view NameOf(Kind kind);

// A bound expression. A vector sets `op`, and a scalar or a string sets `value`.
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
// The result can be a label's value: it is UTF-8, and has no NUL.
std::string BindString(const ast::Expr& expr, std::string_view user, BindContext& context);
// `role` names the argument in an error, which is a `runtime` one, as in Prometheus.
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

// Binds a vector under the given value of `uses_only_totals`.
OperatorPtr BindHistograms(const ast::Expr& expr, std::string_view user, bool uses_only_totals,
                           BindContext& context);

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
// Gives each sample of `input` a new value, and drops the metric's name.
OperatorPtr Revalued(const OperatorPtr& input, ScalarExpr value, const BindContext& context,
                     Span span);
OperatorPtr Filtered(const OperatorPtr& input, ScalarExpr condition, Span span);
OperatorPtr Sorted(const OperatorPtr& input, std::vector<ScalarExpr> keys, bool descending,
                   Span span);

}  // namespace qe::promql
