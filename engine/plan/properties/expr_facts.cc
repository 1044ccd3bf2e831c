// The facts of expressions; properties.cc has those of operators.
#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/overloaded.h"
#include "engine/plan/model/lambda.h"
#include "engine/plan/model/subplan.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

Facts ColumnFacts(const Column& column, const Operator& owner) {
  for (const OperatorPtr& input : owner.inputs()) {
    if (const Facts* facts = input->properties().Find(column.id())) return *facts;
  }
  FailInvariant("an expression reads only its operator's inputs");
}

Facts LiteralFacts(const Value& value, DataType type) {
  if (value.is_null()) return {};
  Int128 point = 0;
  if (IsHeldAsInteger(type)) point = value.integer();
  if (IsHeldAsBytes(type)) point = value.string().size();
  return {{point, point}, true};
}

// `facts` are those of its arguments together.
Facts SubqueryFacts(const Subplan& subplan, Facts facts) {
  facts.can_fail |= subplan.is_correlated() && subplan.CanFail();
  if (subplan.kind != SubqueryKind::kScalar && subplan.kind != SubqueryKind::kIn)
    return {facts.range, true, facts.can_fail};
  const Facts& column = subplan.root->properties().facts()[0];
  if (subplan.kind == SubqueryKind::kScalar) return {column.range, false, facts.can_fail};
  return {facts.range, facts.not_null && column.not_null, facts.can_fail};
}

}  // namespace

Facts FactsOfNode(const ScalarExpr& expr, std::span<const Facts> args, const Operator& owner) {
  // Right for a node that is NULL, or fails, only where an argument does.
  Facts facts{RangeOf(expr.type()), std::ranges::all_of(args, &Facts::not_null),
              std::ranges::any_of(args, &Facts::can_fail)};
  std::visit(
      Overloaded{
          [&](const expr::ColumnRef& ref) {
            facts = ref.outer_depth == 0 ? ColumnFacts(ref.column, owner) : Facts{facts.range};
          },
          [&](const expr::Subquery& subquery) { facts = SubqueryFacts(*subquery.plan, facts); },
          [&](const expr::Literal& literal) { facts = LiteralFacts(literal.value, expr.type()); },
          [&](const expr::Application& application) {
            std::vector<Range> ranges;
            for (const Facts& arg : args) ranges.push_back(arg.range);
            const Function& function = *application.function;
            const Bounds bounds = function.bounds(function, SignatureOf(expr), ranges);
            facts.range = bounds.range;
            if (function.nulls != Nulls::kPropagate)
              facts.not_null = function.nulls == Nulls::kAbsorbed;
            if (const auto* cast = expr.As<expr::Cast>(); cast != nullptr && cast->tries) {
              facts.not_null &= !bounds.can_fail;
            } else {
              facts.can_fail |= bounds.can_fail;
            }
          },
          [&](const expr::ForEachItem& each) {
            facts.not_null = args[0].not_null;
            facts.can_fail |= each.lambda->owner().properties().subtree_can_fail;
          },
          [&](const expr::Connective&) {
            if (ScreenedBy(expr) != nullptr) facts.can_fail = false;
          },
          [&](const expr::Case&) {
            facts.range = args.back().range;
            facts.not_null = args.back().not_null;
            for (size_t result = 1; result < args.size(); result += 2) {
              facts.range = facts.range.Hull(args[result].range);
              facts.not_null &= args[result].not_null;
            }
          },
          [&](const expr::Coalesce&) {
            facts.range = args[0].range;
            for (const Facts& arg : args) facts.range = facts.range.Hull(arg.range);
            facts.not_null = std::ranges::any_of(args, &Facts::not_null);
          },
          [&](const expr::IsNull&) { facts.not_null = true; },
          [&](const expr::IsDistinct&) { facts.not_null = true; },
          [&](const expr::Fails&) { facts = {facts.range, true, false}; },
          [](const expr::Compare&) {},
          [](const expr::InList&) {},
          [](const expr::Not&) {},
          [](const expr::EvalTimestamp&) {},
      },
      expr.payload());
  return facts;
}

Facts FactsOf(const ScalarExpr& expr, const Operator& owner) {
  absl::InlinedVector<Facts, 2> args;
  for (const ScalarExpr& arg : expr.args()) args.push_back(FactsOf(arg, owner));
  return FactsOfNode(expr, args, owner);
}

}  // namespace qe
