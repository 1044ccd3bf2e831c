#include "engine/promql/binder.h"

#include "engine/plan/properties/properties.h"
#include "engine/plan/properties/validator.h"
#include "engine/promql/expr_binder.h"

namespace qe::promql {
namespace {

// The last step of delayed removal. A range vector takes it inside its subquery.
OperatorPtr WithMarkedNamesDropped(const OperatorPtr& op) {
  if (op->properties().kind != ResultKind::kInstantVector)
    return MapInputs(op, WithMarkedNamesDropped);
  return Relabelled(op, Apply("drop_marked_name", {LabelsRef()}, op->span()), op->span());
}

bool MarksNames(const Operator& root) {
  bool marks = false;
  ForEachOperator(root, [&](const Operator& op) {
    if (const auto* project = op.As<Project>()) {
      const expr::Application* call = project->items[0].expr.AsApplication();
      marks |= call != nullptr && call->function->name == "mark_name";
    } else if (const auto* own = op.As<Promql>()) {
      std::visit(
          [&](const auto& node) {
            if constexpr (requires { node.naming; }) marks |= node.naming == Naming::kMark;
          },
          own->node->payload);
    }
  });
  return marks;
}

}  // namespace

Plan Bind(const ast::Evaluate& statement, std::string_view text, SeriesSchemaPtr series,
          const Options& options) {
  BindContext context{std::move(series), options, text, statement.begin};
  context.request.times = statement.times ? statement.times : options.times;
  const Span span = statement.query->span;
  const Bound bound = BindExpr(*statement.query, context);
  const Kind kind = bound.kind();
  if (context.request.is_range() && kind != Kind::kScalar && kind != Kind::kInstantVector) {
    Fail(ErrorCategory::kBind, span,
         "a range query needs a scalar or an instant vector, and not {}", NameOf(kind));
  }
  OperatorPtr root;
  if (bound.op == nullptr) {
    root = MakeNode(context.request, {}, span, {*bound.value});
  } else {
    root = MakeNode(context.request,
                    {MarksNames(*bound.op) ? WithMarkedNamesDropped(bound.op) : bound.op}, span);
  }
  Validate(*root);
  return {root};
}

}  // namespace qe::promql
