#include "engine/vectorized/expression.h"

#include "engine/base/overloaded.h"
#include "engine/vectorized/kernels/nodes.h"

namespace qe::vectorized {
namespace {

ExpressionPtr MakeColumnRead(Node node, ColumnId column) {
  return MakeExpression(node, [column](Batch& batch) { return batch.Get(column); });
}

ExpressionPtr MakeScalarOfVector(const Node& node, const SubplanPtr& subplan,
                                 const Operator& owner) {
  const std::vector<SubplanPtr> all = SubplansOf(owner);
  const auto index = static_cast<uint32_t>(std::ranges::find(all, subplan) - all.begin());
  return MakeColumnRead(node, ColumnId{kFirstStepScalar + 1 + index});
}

ExpressionPtr CompileNode(const ScalarExpr& expr, Site site) {
  Expressions args = CompileEach(expr.args(), site);
  std::vector<Facts> facts;
  for (const ExpressionPtr& arg : args) facts.push_back(arg->facts());
  const Node node{expr, FactsOfNode(expr, facts, site.owner)};
  return std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) {
            return ref.outer_depth == 0
                       ? MakeColumnRead(node, ref.column.id())
                       : MakeConstant(node, site.execution.outer.at(ref.column.id()));
          },
          [&](const expr::Subquery& subquery) {
            if (subquery.plan->kind == SubqueryKind::kScalarOfVector)
              return MakeScalarOfVector(node, subquery.plan, site.owner);
            ExpressionPtr answer = MakeSubquery(node, subquery, std::move(args), site);
            return subquery.negated ? MakeNot(node, std::move(answer)) : std::move(answer);
          },
          [&](const expr::Literal& literal) { return MakeConstant(node, literal.value); },
          [&](const expr::Application& call) {
            return MakeCall(node, *call.function, std::move(args));
          },
          [&](const expr::Compare& compare) {
            return compare.semantics == ExprSemantics::kSql
                       ? MakeComparison(node, compare.op, std::move(args))
                       : MakeFloatComparison(node, compare.op, std::move(args));
          },
          [&](const expr::EvalTimestamp&) {
            return MakeColumnRead(node, ColumnId{kFirstStepScalar});
          },
          [&](const expr::IsDistinct& test) {
            return MakeDistinctTest(node, test.negated, std::move(args));
          },
          [&](const expr::InList& list) {
            ExpressionPtr found = MakeMembership(node, std::move(args), site.execution.settings);
            return list.negated ? MakeNot(node, std::move(found)) : std::move(found);
          },
          [&](const expr::Connective& connective) {
            return MakeConnective(node, connective.decisive, std::move(args));
          },
          [&](const expr::ForEachItem& each) {
            return MakeItemLoop(node, each, std::move(args), site.execution);
          },
          [&](const expr::Not&) { return MakeNot(node, std::move(args[0])); },
          [&](const expr::IsNull& test) {
            return MakeNullTest(node, test.negated, std::move(args[0]));
          },
          [&](const expr::Fails&) { return MakeFailureTest(node, std::move(args[0])); },
          [&](const expr::Case&) { return MakeCase(node, std::move(args)); },
          [&](const expr::Coalesce&) { return MakeCoalesce(node, std::move(args)); },
      },
      expr.payload());
}

}  // namespace

ExpressionPtr MakeConstant(const Node& node, Value value) {
  return Dispatch(node.representation(), [&]<typename T>() {
    auto kept = std::make_unique<const Value>(std::move(value));  // A long string points into it.
    const T element = kept->is_null() ? T() : FromValue<T>(*kept);
    return MakeExpression(node, [element, kept = std::move(kept)](Batch& batch) {
      const Vector vector{
          .representation = kRepresentationOf<T>, .values = &element, .constant = true};
      if (!kept->is_null()) return vector;
      Vector nulls = Flattened(vector, batch.rows(), batch.arena());
      nulls.nulls = batch.arena().Filled<uint8_t>(batch.rows(), 1);
      return nulls;
    });
  });
}

ExpressionPtr Compile(const ScalarExpr& expr, Site site) {
  return OverDictionary(expr, CompileNode(expr, site), site.execution.settings);
}

Expressions CompileEach(std::span<const ScalarExpr> exprs, Site site) {
  Expressions compiled;
  for (const ScalarExpr& expr : exprs) compiled.push_back(Compile(expr, site));
  return compiled;
}

std::span<Vector> EvaluateEach(const Expressions& expressions, Batch& batch) {
  const std::span vectors(batch.arena().Allocate<Vector>(expressions.size()), expressions.size());
  for (size_t i = 0; i < vectors.size(); ++i) vectors[i] = expressions[i]->Evaluate(batch);
  return vectors;
}

std::span<Vector> EvaluateOrRaise(const Expressions& expressions, Batch& batch,
                                  std::span<const Vector> before) {
  const std::span<Vector> vectors = EvaluateEach(expressions, batch);
  FirstError first(batch.rows());
  for (const Vector& vector : before) first.Note(vector);
  for (const Vector& vector : vectors) first.Note(vector);
  if (first.error() != nullptr) first.error()->Raise();
  return vectors;
}

std::vector<Representation> RepresentationsOf(const Expressions& expressions) {
  std::vector<Representation> representations;
  for (const ExpressionPtr& expression : expressions)
    representations.push_back(expression->representation());
  return representations;
}

}  // namespace qe::vectorized
