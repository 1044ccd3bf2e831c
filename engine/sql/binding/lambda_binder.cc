#include "engine/sql/binding/lambda_binder.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/plan/model/lambda.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"

namespace qe::sql {
namespace {

// Makes a closed lambda of a body that was bound among the query's columns.
class Closure {
 public:
  // `own` are the columns that stood for the item and its position meanwhile.
  Closure(const ScalarExpr& list, std::span<const Column> own) : args_{list}, own_(own) {}

  ScalarExpr Apply(const ScalarExpr& body, bool filters, Span span) {
    Capture(body);
    parameters_ = Lambda::ParametersFor(args_);
    return MakeForEachItem(args_, OverParameters(body), filters, span);
  }

 private:
  size_t IndexOfOwn(const ScalarExpr& expr) const {
    return expr.AsColumn() != nullptr ? std::ranges::find(own_, *expr.AsColumn()) - own_.begin()
                                      : own_.size();
  }

  bool IsCaptured(const ScalarExpr& expr) const {
    return expr.As<expr::Subquery>() != nullptr ||
           (expr.As<expr::ColumnRef>() != nullptr && IndexOfOwn(expr) == own_.size());
  }

  size_t IndexOfCaptured(const ScalarExpr& expr) const {
    return std::find(args_.begin() + 1, args_.end(), expr) - args_.begin();
  }

  void Capture(const ScalarExpr& expr) {
    if (!IsCaptured(expr)) {
      for (const ScalarExpr& arg : expr.args()) Capture(arg);
    } else if (AnyColumn(expr, [&](const Column& column) {
                 return std::ranges::count(own_, column) > 0;
               })) {
      FailUnsupported(expr.span(), "a subquery that depends on a lambda's parameter");
    } else if (IndexOfCaptured(expr) == args_.size()) {
      args_.push_back(expr);
    }
  }

  // This builds every node anew. MapArgs would keep one whose column has a parameter's id.
  ScalarExpr OverParameters(const ScalarExpr& expr) const {
    if (IsCaptured(expr))
      return MakeColumnRef(parameters_[Lambda::kOwnParameters + IndexOfCaptured(expr) - 1],
                           expr.span());
    if (expr.AsColumn() != nullptr)
      return MakeColumnRef(parameters_[IndexOfOwn(expr)], expr.span());
    std::vector<ScalarExpr> args;
    args.reserve(expr.args().size());
    for (const ScalarExpr& arg : expr.args()) args.push_back(OverParameters(arg));
    return {expr.payload(), std::move(args), expr.type(), expr.span()};
  }

  std::vector<ScalarExpr> args_;
  std::span<const Column> own_;
  std::vector<Column> parameters_;
};

}  // namespace

std::optional<ScalarExpr> FindLambdaParameter(const LambdaScope* lambda, const Expr& reference) {
  for (; lambda != nullptr && reference.names.size() == 1; lambda = lambda->enclosing) {
    for (size_t i = 0; i < lambda->names.size(); ++i) {
      if (!Matches(reference.names[0], lambda->names[i].text)) continue;
      // The items of [] can be used as any type, as NULL can.
      const Column& column = lambda->columns[i];
      return column.type() == kNullType ? MakeLiteral(Value(), kBigint, reference.span)
                                        : MakeColumnRef(column, reference.span);
    }
  }
  return std::nullopt;
}

std::vector<std::string> LambdaFunctionNames() {
  return {"array_transform", "array_filter", "array_any_match", "array_all_match"};
}

ScalarExpr BindLambdaCall(const ExprBinder& binder, const std::string& name, const Expr& call) {
  RequireArguments(call, 2, 2);
  const Expr& lambda = call.args[1];
  if (lambda.kind != ExprKind::kLambda || lambda.names.size() > Lambda::kOwnParameters)
    Fail(ErrorCategory::kBind, lambda.span,
         "expected a lambda, such as x -> x + 1, or (x, position) -> x * position");
  if (lambda.names.size() > 1 && Matches(lambda.names[1], lambda.names[0].text))
    Fail(ErrorCategory::kBind, lambda.names[1].span, "duplicate parameter '{}'",
         lambda.names[1].text);
  ScalarExpr list = binder.Bind(call.args[0]);
  if (IsNullLiteral(list) || list.type() == kNullType)
    list = Convert(list, DataType::List(kNullType));
  if (list.type().kind != TypeKind::kList)
    Fail(ErrorCategory::kBind, list.span(), "expected a list, found {}", NameOf(list.type()));

  StatementColumns& mint = binder.context().columns;
  const std::array own = {mint.New("", "item", list.type().element()),
                          mint.New("", "position", kBigint)};
  const LambdaScope scope{lambda.names, own, binder.clause().lambda};
  Clause inside = binder.clause();
  inside.lambda = &scope;
  inside.unnest_depth.reset();
  ScalarExpr body = binder.In(inside).Bind(lambda.args[0]);
  if (name != "array_transform") body = RequireBoolean(body, name);
  ScalarExpr results = Closure(list, own).Apply(body, name == "array_filter", call.span);
  if (!name.ends_with("_match")) return results;
  return CallFunction(name == "array_any_match" ? "array_any" : "array_all", {results}, call.span);
}

}  // namespace qe::sql
