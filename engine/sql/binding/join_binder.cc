#include "engine/sql/binding/join_binder.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/plan/model/references.h"
#include "engine/plan/model/subplan.h"
#include "engine/sql/binding/as_of.h"
#include "engine/sql/binding/expr_binder.h"

namespace qe::sql {
namespace {

// The plan's join for each type. One that keeps its right table swaps its inputs, and the final
// Project restores the order of columns.
struct JoinShape {
  JoinKind kind;
  bool swaps = false;
};

JoinShape ShapeOf(JoinType type) {
  switch (type) {
    case JoinType::kLeft: return {JoinKind::kLeft};
    case JoinType::kRight: return {JoinKind::kLeft, true};
    case JoinType::kFull: return {JoinKind::kFull};
    case JoinType::kLeftSemi: return {JoinKind::kSemi};
    case JoinType::kLeftAnti: return {JoinKind::kAnti};
    case JoinType::kRightSemi: return {JoinKind::kSemi, true};
    case JoinType::kRightAnti: return {JoinKind::kAnti, true};
    case JoinType::kInner:
    case JoinType::kCross: break;
  }
  return {JoinKind::kInner};
}

class JoinBinder {
 public:
  JoinBinder(Relation left, Relation right, const JoinClause& clause, BindContext& context,
             Scope::Enclosing enclosing)
      : left_(std::move(left)),
        right_(std::move(right)),
        clause_(clause),
        shape_(ShapeOf(clause.type)),
        context_(context) {
    if (clause.on) {
      const Scope both(AllFields(), enclosing);
      predicate_ = ExprBinder(both, context, {"ON"}).BindPredicate(*clause.on);
    }
    for (const Name& name : clause.natural ? CommonNames() : clause.using_columns) {
      const std::pair pair(ResolveField(name, left_.fields), ResolveField(name, right_.fields));
      if (std::ranges::count(merged_, pair) > 0)
        Fail(ErrorCategory::kBind, name.span, "duplicate column '{}'", name.text);
      merged_.push_back(pair);
      const bool is_time = clause.as_of && merged_.size() == clause.using_columns.size();
      predicate_.conjuncts.push_back(OfPair(is_time ? "$1 >= $2" : "$1 = $2", pair, name.span));
    }
  }

  Relation Plain() {
    if (clause_.as_of)
      right_.plan = MatchingNearest(right_.plan, predicate_, clause_.span, context_);
    std::vector<OperatorPtr> inputs = {left_.plan, right_.plan};
    if (shape_.swaps) std::swap(inputs[0], inputs[1]);
    return Named(MakeBound(Join{shape_.kind, predicate_}, std::move(inputs), clause_.span));
  }

  // The condition goes inside the subquery, where the left row is an outer one.
  Relation PerLeftRow() {
    if (clause_.as_of)
      FailUnsupported(clause_.span, "an ASOF JOIN whose right side reads its left");
    if (shape_.swaps || shape_.kind == JoinKind::kFull || IsLeftOnly(shape_.kind)) {
      FailUnsupported(clause_.span, fmt::format("a {} JOIN whose right side reads its left",
                                                NameOf(clause_.type)));
    }
    Predicate inside;
    for (const ScalarExpr& conjunct : predicate_.conjuncts) {
      if (conjunct == MakeBoolean(true)) continue;
      inside.conjuncts.push_back(MapReferences(conjunct, [&](const expr::ColumnRef& ref) {
        const bool is_right = ref.outer_depth == 0 &&
                              std::ranges::count(right_.fields, ref.column, &Field::column) > 0;
        return expr::ColumnRef{ref.column, is_right ? 0 : ref.outer_depth + 1};
      }));
    }
    const Span span = right_.plan->span();
    OperatorPtr root = right_.plan;
    if (!inside.conjuncts.empty())
      root = MakeBound(Filter{std::move(inside)}, {root}, clause_.span);
    if (root->As<Project>() == nullptr)
      root = MakeBound(Project{PassThrough(root->columns())}, {root}, span);
    Lateral lateral{
        .subquery = MakeSubquery(
            {MakeSubplan({SubqueryKind::kRows, root, OuterReferences(*root), span.begin, span}),
             false},
            {}, span),
        .keeps_unmatched = shape_.kind == JoinKind::kLeft};
    for (Field& field : right_.fields) {
      field.column = context_.columns.Define(field.binding, field.name,
                                             context_.columns.Read(field.column, span));
      lateral.columns.push_back(field.column);
    }
    return Named(MakeBound(std::move(lateral), {left_.plan}, clause_.span));
  }

 private:
  using Pair = std::pair<size_t, size_t>;  // A field of each side.

  std::vector<Field> AllFields() const {
    std::vector<Field> fields = left_.fields;
    fields.insert(fields.end(), right_.fields.begin(), right_.fields.end());
    return fields;
  }

  std::vector<Name> CommonNames() const {
    std::vector<Name> names;
    for (const Field& left : left_.fields) {
      const auto is_like = [&](const Field& right) {
        return !right.needs_qualifier && EqualsIgnoringCase(left.name, right.name);
      };
      if (!left.needs_qualifier && std::ranges::any_of(right_.fields, is_like))
        names.push_back({left.name, false, clause_.span});
    }
    return names;
  }

  ScalarExpr OfPair(std::string_view sql, Pair pair, Span span) const {
    const Scope none;
    return ExprBinder(none, context_, {"USING"})
        .Expand(sql,
                {context_.columns.Read(left_.fields[pair.first].column, span),
                 context_.columns.Read(right_.fields[pair.second].column, span)},
                span);
  }

  // A column of USING is there once, in its left place, with the value of a side that has a row.
  Relation Named(OperatorPtr plan) {
    if (IsLeftOnly(shape_.kind))
      return {std::move(plan), std::move(shape_.swaps ? right_.fields : left_.fields)};
    Project project;
    std::vector<Field> hidden;
    for (const Pair& pair : merged_) {
      Field& left = left_.fields[pair.first];
      Field& right = right_.fields[pair.second];
      right.needs_qualifier = true;
      if (!shape_.swaps && shape_.kind != JoinKind::kFull) continue;
      Column column = right.column;
      if (shape_.kind == JoinKind::kFull) {
        const ScalarExpr either = OfPair("coalesce($1, $2)", pair, clause_.span);
        column = context_.columns.Define("", left.name, either);
        project.items.push_back({column, either});
      }
      hidden.push_back(std::exchange(left, {"", left.name, column, left.span}));
      hidden.back().needs_qualifier = true;
    }
    if (!project.items.empty()) {
      std::ranges::copy(PassThrough(plan->columns()), std::back_inserter(project.items));
      plan = MakeBound(std::move(project), {plan}, clause_.span);
    }
    std::vector<Field> fields = std::move(left_.fields);
    // Each after its merged column, so that t.* keeps its order.
    for (const Field& field : hidden) {
      const auto is_merged = [&](const Field& other) {
        return other.binding.empty() && !other.needs_qualifier && other.name == field.name;
      };
      fields.insert(std::ranges::find_if(fields, is_merged) + 1, field);
    }
    fields.insert(fields.end(), right_.fields.begin(), right_.fields.end());
    return {std::move(plan), std::move(fields)};
  }

  Relation left_;
  Relation right_;
  const JoinClause& clause_;
  JoinShape shape_;
  BindContext& context_;
  Predicate predicate_;
  std::vector<Pair> merged_;
};

}  // namespace

Relation BindPlainJoin(Relation left, Relation right, const JoinClause& clause,
                       BindContext& context, Scope::Enclosing enclosing) {
  return JoinBinder(std::move(left), std::move(right), clause, context, enclosing).Plain();
}

Relation BindLateralJoin(Relation left, Relation right, const JoinClause& clause,
                         BindContext& context, Scope::Enclosing enclosing) {
  if (std::ranges::count(OuterReferences(*right.plan), 1, &expr::ColumnRef::outer_depth) > 0) {
    return JoinBinder(std::move(left), std::move(right), clause, context, enclosing).PerLeftRow();
  }
  right.plan = MapOuterReferences(right.plan, [](const expr::ColumnRef& ref) {
    return expr::ColumnRef{ref.column, ref.outer_depth - 1};
  });
  return BindPlainJoin(std::move(left), std::move(right), clause, context, enclosing);
}

}  // namespace qe::sql
