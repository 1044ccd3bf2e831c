// Signs and binary operators. Only two vectors make a BinaryOp: with a scalar, arithmetic is a
// Project and a comparison a Filter.
#include "engine/functions/registry.h"
#include "engine/promql/expr_binder.h"

namespace qe::promql {
namespace {

using OperatorKind = ast::BinaryOperator::Kind;

Bound BindOperand(const ast::Expr& expr, std::string_view symbol, BindContext& context) {
  Bound bound = BindExpr(expr, context);
  if (bound.kind() == Kind::kScalar || bound.kind() == Kind::kInstantVector) return bound;
  Fail(ErrorCategory::kBind, expr.span, "{} takes a scalar or an instant vector, and not {}",
       symbol, NameOf(bound.kind()));
}

CompareOp CompareOpIn(const ast::Binary& binary) {
  const std::string_view symbol = binary.op->symbol;
  return *CompareOpOf(symbol == "==" ? "=" : symbol == "!=" ? "<>" : symbol);
}

std::optional<Trimming> TrimIn(const ast::Binary& binary) {
  for (const Trimming trim : {Trimming::kKeepBelow, Trimming::kKeepAbove}) {
    if (binary.op->symbol == SymbolOf(trim)) return trim;
  }
  return std::nullopt;
}

OperatorPtr Match(const ast::Binary& binary, std::vector<OperatorPtr> inputs, Span span,
                  const BindContext& context) {
  const LabelGrouping matching = binary.matching.value_or(LabelGrouping{.excludes = true});
  const std::string_view symbol = binary.op->symbol;
  if (binary.op->kind == OperatorKind::kSet) {
    using enum VectorSetOp::Kind;
    const VectorSetOp::Kind kind = symbol == "and" ? kAnd : symbol == "or" ? kOr : kUnless;
    return MakeNode(VectorSetOp{kind, matching}, std::move(inputs), span);
  }
  BinaryOp op{.return_bool = binary.return_bool,
              .matching = matching,
              .position = context.PositionOf(span)};
  if (binary.op->kind == OperatorKind::kComparison) {
    op.op = CompareOpIn(binary);
    op.naming = binary.return_bool ? context.dropping() : Naming::kKeep;
  } else if (const std::optional<Trimming> trim = TrimIn(binary)) {
    op.op = *trim;
    op.naming = Naming::kKeep;
  } else {
    op.op = FindFunction(symbol, std::array{kDouble, kDouble}, ExprSemantics::kPromql);
    op.naming = Naming::kDrop;  // At once, even if removal is delayed.
  }
  if (binary.group) {
    op.cardinality = binary.group->is_left ? Cardinality::kManyToOne : Cardinality::kOneToMany;
    op.included = binary.group->included;
  }
  if (binary.fills[0]) op.fill_many = Value::Double(*binary.fills[0]);
  if (binary.fills[1]) op.fill_one = Value::Double(*binary.fills[1]);
  return MakeNode(std::move(op), std::move(inputs), span);
}

// `h </ 5` is bound as `h </ on () group_left () vector(5)`.
OperatorPtr TrimWithScalar(ast::Binary binary, const Bound& left, const Bound& right, Span span,
                           const BindContext& context) {
  if (left.op == right.op)
    Fail(ErrorCategory::kBind, span, "{} takes histograms, and not two scalars", binary.op->symbol);
  binary.matching = LabelGrouping();
  binary.group = {.is_left = left.op != nullptr};
  const auto vector = [&](const Bound& side) {
    return side.op != nullptr ? side.op : MakeNode(VectorFromScalar{}, {}, span, {*side.value});
  };
  return Match(binary, {vector(left), vector(right)}, span, context);
}

void CheckModifiers(const ast::Binary& binary, const Bound& left, const Bound& right, Span span,
                    const BindContext& context) {
  const bool fills = binary.fills[0] || binary.fills[1];
  if (fills && !context.options.features.fill_modifiers) {
    throw Error(ErrorCategory::kUnsupported, "fill modifiers are experimental, and not enabled",
                span, "add --enable-feature promql-binop-fill-modifiers");
  }
  if (left.op != nullptr && right.op != nullptr) return;
  if (binary.op->kind == OperatorKind::kSet)
    Fail(ErrorCategory::kBind, span, "{} takes two instant vectors, and no scalar",
         binary.op->symbol);
  if (fills || (binary.matching && !binary.matching->names.empty()))
    Fail(ErrorCategory::kBind, span, "vector matching only allowed between instant vectors");
  if (left.op == right.op && binary.op->kind == OperatorKind::kComparison && !binary.return_bool)
    Fail(ErrorCategory::kBind, span, "comparisons between scalars must use the bool modifier");
}

}  // namespace

Bound BindUnary(const ast::Expr& unary, BindContext& context) {
  Bound operand = BindOperand(*unary.operands[0], "a sign", context);
  if (!unary.As<ast::Unary>()->negates) return operand;
  if (operand.op != nullptr)
    return {Revalued(operand.op, Apply("-", {ValueRef()}, unary.span), context, unary.span)};
  const Value* literal = operand.value->AsLiteral();
  return {.value = literal != nullptr ? Number(-literal->real(), unary.span)
                                      : Apply("-", {*operand.value}, unary.span)};
}

Bound BindBinary(const ast::Expr& binary, BindContext& context) {
  const ast::Binary& syntax = *binary.As<ast::Binary>();
  const Span span = binary.span;
  const Bound left = BindOperand(*binary.operands[0], syntax.op->symbol, context);
  const Bound right = BindOperand(*binary.operands[1], syntax.op->symbol, context);
  CheckModifiers(syntax, left, right, span, context);
  if (left.op != nullptr && right.op != nullptr)
    return {Match(syntax, {left.op, right.op}, span, context)};

  if (TrimIn(syntax)) return {TrimWithScalar(syntax, left, right, span, context)};

  const OperatorPtr& vector = left.op != nullptr ? left.op : right.op;
  const ScalarExpr a = left.value.value_or(ValueRef());
  const ScalarExpr b = right.value.value_or(ValueRef());
  const bool compares = syntax.op->kind == OperatorKind::kComparison;
  ScalarExpr value = compares ? Comparison(CompareOpIn(syntax), a, b, span)
                              : Apply(syntax.op->symbol, {a, b}, span);
  if (compares && !syntax.return_bool) return {Filtered(vector, value, span)};
  if (compares) value = MakeIf(value, Number(1, span), Number(0, span));
  return vector == nullptr ? Bound{.value = value} : Bound{Revalued(vector, value, context, span)};
}

}  // namespace qe::promql
