#include "engine/plan/text/expr_reader.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/plan/model/lambda.h"

namespace qe {
namespace {

// Longer symbols first.
constexpr auto kInfix =
    std::to_array<std::string_view>({"<>", "<=", ">=", "<<", ">>", "||", "//", "&", "|", "^", "=",
                                     "<", ">", "+", "-", "*", "/", "%"});

// The binder's casts and lowerings deepen what the SQL parser let through.
constexpr int kMaxDepth = 4 * kMaxNesting;

ScalarExpr Apply(std::string_view name, std::vector<ScalarExpr> args, const LabelScope& scope,
                 Span span) {
  if (name == "fails") return MakeCondition(expr::Fails{}, std::move(args), span);
  const std::vector<DataType> types = TypesOf(args);
  if (name == "coalesce" && !args.empty())
    return {expr::Coalesce{}, std::move(args), types[0], span};
  const std::vector<Argument> arguments = ArgumentsOf(args);
  const Function* function = FindFunction(name, arguments, scope.semantics);
  for (const Function* added : scope.added_functions) {
    if (added->name == name && added->Takes(arguments)) function = added;
  }
  if (function == nullptr) {
    Fail(ErrorCategory::kBind, span, "no function {}({})", name,
         Joined(types, ", ", [](DataType type) { return NameOf(type); }));
  }
  return MakeApplication(*function, std::move(args), span);
}

}  // namespace

void RequireList(const ScalarExpr& expr) {
  if (expr.type().kind != TypeKind::kList)
    Fail(ErrorCategory::kBind, expr.span(), "expected a list, found {}", NameOf(expr.type()));
}

ColumnLabel ColumnLabel::Read(Cursor& cursor) {
  ColumnLabel label{.name = cursor.ReadName()};
  if (cursor.Accept(".")) label.binding = std::exchange(label.name, cursor.ReadName());
  if (cursor.Accept("#")) label.suffix = cursor.ReadCount();
  return label;
}

ScalarExpr ExprReader::Read() {
  const uint32_t begin = cursor_.Position();
  if (++depth_ > kMaxDepth) {
    Fail(ErrorCategory::kLimit, cursor_.Since(begin), "expressions may nest at most {} deep",
         kMaxDepth);
  }
  const bool negated = cursor_.Accept("NOT");
  const bool exists = cursor_.Accept("EXISTS");
  ScalarExpr expr =
      exists ? ReadSubquery(SubqueryKind::kExists, negated, std::nullopt, begin) : ReadOperand();
  if (!exists) {
    expr = negated ? MakeCondition(expr::Not{}, {expr}, cursor_.Since(begin))
                   : ReadOperator(std::move(expr), begin);
  }
  --depth_;
  return expr;
}

std::vector<ScalarExpr> ExprReader::ReadList(std::string_view close) {
  std::vector<ScalarExpr> exprs;
  cursor_.ReadList(close, [&] { exprs.push_back(Read()); });
  return exprs;
}

ScalarExpr ExprReader::ReadOperator(ScalarExpr left, uint32_t begin) {
  std::vector<ScalarExpr> args = {std::move(left)};
  const auto condition = [&](expr::Payload payload) {
    if (!std::holds_alternative<expr::IsNull>(payload))
      for (ScalarExpr& arg : args) arg = Migrated(arg);
    return MakeCondition(std::move(payload), std::move(args), cursor_.Since(begin));
  };
  if (const bool is_or = cursor_.Sees("OR"); is_or || cursor_.Sees("AND")) {
    while (cursor_.Accept(is_or ? "OR" : "AND")) args.push_back(ReadOperand());
    return condition(expr::Connective{is_or});
  }
  if (cursor_.Accept("IS")) {
    const bool negated = cursor_.Accept("NOT");
    if (cursor_.Accept("DISTINCT FROM")) {
      args.push_back(ReadOperand());
      return condition(expr::IsDistinct{negated});
    }
    cursor_.Expect("NULL");
    return condition(expr::IsNull{negated});
  }
  if (const bool negated = cursor_.Accept("NOT"); negated || cursor_.Sees("IN")) {
    cursor_.Expect("IN");
    if (cursor_.Sees("subquery(")) return ReadSubquery(SubqueryKind::kIn, negated, args[0], begin);
    cursor_.Expect("(");
    for (ScalarExpr& item : ReadList(")")) args.push_back(std::move(item));
    return condition(expr::InList{negated});
  }
  const std::optional<size_t> infix = cursor_.AcceptOneOf(kInfix);
  if (!infix) return args[0];
  const std::optional<CompareOp> op = CompareOpOf(kInfix[*infix]);
  if (const bool all = op && cursor_.Accept("ALL"); all || (op && cursor_.Accept("ANY")))
    return ReadSubquery(SubqueryKind::kIn, all, args[0], begin, all ? Negated(*op) : *op);
  args.push_back(ReadOperand());
  if (op) return condition(expr::Compare{*op, scope_.semantics});
  return Migrated(Apply(kInfix[*infix], std::move(args), scope_, cursor_.Since(begin)));
}

// In version 1, 24 hours and a day are the very same interval, so no plan makes one canonical.
ScalarExpr ExprReader::Migrated(const ScalarExpr& expr) const {
  return cursor_.is_version_1 ? AsKey(expr) : expr;
}

ScalarExpr ExprReader::ReadOperand() {
  const uint32_t begin = cursor_.Position();
  if (std::optional<TypedValue> literal = cursor_.AcceptLiteral()) {
    return MakeLiteral(std::move(literal->value), literal->type, cursor_.Since(begin));
  }
  if (cursor_.Accept("(")) {
    ScalarExpr inner = Read();
    cursor_.Expect(")");
    return inner;
  }
  if (cursor_.Accept("col(")) return ReadColumn(0);
  if (cursor_.Accept("outer(")) {
    const uint64_t depth = cursor_.ReadCount();
    cursor_.Expect("):col(");
    return ReadColumn(depth);
  }
  if (cursor_.Sees("subquery(")) return ReadSubquery(SubqueryKind::kScalar, false, {}, begin);
  if (cursor_.Accept("PromqlScalarFromVector(")) {
    ScalarExpr scalar = ReadSubquery(SubqueryKind::kScalarOfVector, false, {}, begin);
    cursor_.Expect(")");
    return scalar;
  }
  if (cursor_.Accept("EvalTimestamp"))
    return {expr::EvalTimestamp{}, {}, kDouble, cursor_.Since(begin)};
  if (cursor_.Accept("CASE")) return ReadCase(begin);
  if (const bool tries = cursor_.Accept("TRY_CAST("); tries || cursor_.Accept("CAST(")) {
    ScalarExpr operand = Read();
    cursor_.Expect("AS");
    const DataType target = cursor_.ReadType();
    cursor_.Expect(")");
    return Migrated(MakeCast(std::move(operand), target, cursor_.Since(begin), tries));
  }
  if (const bool filters = cursor_.Accept("filter("); filters || cursor_.Accept("transform("))
    return ReadForEachItem(filters, begin);
  const std::string_view name = cursor_.Accept("-") ? "-" : cursor_.ReadWord();
  cursor_.Expect("(");
  std::vector<ScalarExpr> args = ReadList(")");
  return Apply(name, std::move(args), scope_, cursor_.Since(begin));
}

ScalarExpr ExprReader::ReadColumn(uint64_t outer_depth) {
  const uint32_t begin = cursor_.Position();
  const ColumnLabel label = ColumnLabel::Read(cursor_);
  const Span span = cursor_.Since(begin);
  const LabelScope* scope = &scope_;
  for (uint64_t level = 0; level < outer_depth; ++level) {
    scope = scope->enclosing;
    if (scope == nullptr) Fail(ErrorCategory::kBind, span, "no plan encloses this one so far out");
  }
  const auto found = scope->columns.find(label);
  if (found == scope->columns.end()) Fail(ErrorCategory::kBind, span, "no input has this column");
  cursor_.Expect(")");
  const Column& column = found->second;
  return {expr::ColumnRef{column, static_cast<int>(outer_depth)}, {}, column.type(), span};
}

ScalarExpr ExprReader::ReadSubquery(SubqueryKind kind, bool negated,
                                    std::optional<ScalarExpr> operand, uint32_t begin,
                                    CompareOp op) {
  cursor_.Expect("subquery(");
  const auto found = scope_.subplans.find(cursor_.ReadCount());
  cursor_.Expect(")");
  const Span span = cursor_.Since(begin);
  if (found == scope_.subplans.end()) {
    Fail(ErrorCategory::kBind, span, "no Subquery line below this operator has this number");
  }
  auto& [subplan, uses] = found->second;
  if ((kind == SubqueryKind::kScalar || kind == SubqueryKind::kIn) &&
      subplan.root->columns().size() != 1) {
    Fail(ErrorCategory::kBind, span, "this subquery must have one column");
  }
  subplan.kind = kind;
  if (!uses.contains(kind)) uses[kind] = MakeSubplan(subplan);
  return MakeSubquery({uses[kind], negated, op}, std::move(operand), span);
}

ScalarExpr ExprReader::ReadForEachItem(bool filters, uint32_t begin) {
  std::vector<ScalarExpr> args = {Read()};
  RequireList(args[0]);
  while (cursor_.Accept(",")) args.push_back(Read());
  cursor_.Expect(":");
  LabelScope inside{.added_functions = scope_.added_functions};
  for (const Column& parameter : Lambda::ParametersFor(args))
    inside.columns.emplace(ColumnLabel{.name = parameter.name()}, parameter);
  ExprReader reader(cursor_, inside);
  reader.depth_ = depth_;
  const ScalarExpr body = reader.Read();
  cursor_.Expect(")");
  return MakeForEachItem(std::move(args), body, filters, cursor_.Since(begin));
}

ScalarExpr ExprReader::ReadCase(uint32_t begin) {
  std::vector<ScalarExpr> args;
  while (cursor_.Accept("WHEN")) {
    args.push_back(Read());
    cursor_.Expect("THEN");
    args.push_back(Read());
  }
  cursor_.Expect("ELSE");
  const DataType type = args.emplace_back(Read()).type();
  cursor_.Expect("END");
  return {expr::Case{}, std::move(args), type, cursor_.Since(begin)};
}

}  // namespace qe
