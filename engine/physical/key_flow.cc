// A row is wanted if each of some columns holds one of the keys. The join drops all others, so an
// operator below may lose, change or add unwanted rows, as long as the wanted ones stay the same
// and in order. That holds through any operator that cannot fail, and whose wanted rows depend only
// on the wanted rows of its inputs.
#include "engine/physical/key_flow.h"

#include "engine/plan/model/column_set.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/representation.h"

namespace qe {
namespace {

bool IsIn(const ScalarExpr& expr, const ColumnSet& columns) {
  return expr.AsColumn() != nullptr && columns.contains(expr.AsColumn()->id());
}

void AddIfColumn(const ScalarExpr& expr, ColumnSet& columns) {
  if (expr.AsColumn() != nullptr) columns.insert(expr.AsColumn()->id());
}

ColumnSet SourcesOf(const std::vector<ProjectItem>& items, const ColumnSet& columns) {
  ColumnSet sources;
  for (const auto& [output, expr] : items) {
    if (columns.contains(output.id())) AddIfColumn(expr, sources);
  }
  return sources;
}

// The join's own columns on that side, and those that it makes equal to one on the other.
ColumnSet SourcesOf(const physical::HashJoin& method, const PhysicalOperator& op, size_t side,
                    const ColumnSet& columns) {
  ColumnSet sources;
  if (method.join.kind == JoinKind::kFull) return sources;
  for (const ColumnId id : columns) {
    if ((side == 0 || !IsLeftOnly(method.join.kind)) &&
        op.logical->input(side)->properties().Find(id) != nullptr)
      sources.insert(id);
  }
  const JoinKeys& keys = method.keys;
  for (size_t i = 0; i < keys.left.size() && !keys.is_screened; ++i) {
    if (side == 0 && IsLeftOnly(method.join.kind)) break;
    if (IsIn((side == 0 ? keys.right : keys.left)[i], columns))
      AddIfColumn((side == 0 ? keys.left : keys.right)[i], sources);
  }
  return sources;
}

ColumnSet SourcesOf(const PhysicalOperator& op, size_t side, const ColumnSet& columns) {
  const physical::Method& method = op.method;
  if (const physical::HashJoin* join = HashJoinOf(op)) return SourcesOf(*join, op, side, columns);
  if (const auto* project = std::get_if<Project>(&method))
    return SourcesOf(project->items, columns);
  if (const auto* grouping = std::get_if<physical::HashAggregate>(&method))
    return SourcesOf(grouping->aggregate.keys, columns);
  ColumnSet sources;
  if (const auto* set = std::get_if<SetOp>(&method)) {
    for (const SetItem& item : set->items) {
      if (columns.contains(item.output.id())) sources.insert(item.source(side).id());
    }
  }
  const bool passes_rows_on =
      std::holds_alternative<Filter>(method) ||
      (std::holds_alternative<With>(method) && side == 1) ||
      (std::holds_alternative<physical::NullAwareHashJoin>(method) && side == 0);
  return passes_rows_on ? columns : sources;
}

void Descend(const PhysicalOperator& op, const ColumnSet& columns, size_t key,
             std::vector<KeyTarget>& targets) {
  if (columns.empty() || CanFail(*op.logical)) return;
  for (size_t side = 0; side < op.inputs.size(); ++side)
    Descend(op.inputs[side], SourcesOf(op, side, columns), key, targets);
  const auto* scan = std::get_if<physical::Scan>(&op.method);
  for (size_t i = 0; scan != nullptr && i < scan->columns.size(); ++i) {
    const Column& column = scan->columns[i];
    if (columns.contains(column.id()) &&
        RepresentationOf(column.type(), op.logical->properties().facts()[i].range) ==
            Representation::kInt64) {
      targets.push_back({key, &op, i});
    }
  }
}

}  // namespace

const physical::HashJoin* HashJoinOf(const PhysicalOperator& op) {
  if (const auto* semi = std::get_if<physical::SemiJoin>(&op.method)) return semi;
  return std::get_if<physical::HashJoin>(&op.method);
}

std::vector<KeyTarget> KeyTargetsOf(const PhysicalOperator& join, size_t side) {
  std::vector<KeyTarget> targets;
  const physical::HashJoin* method = HashJoinOf(join);
  if (method == nullptr || method->keys.is_screened || CanFail(*join.logical)) return targets;
  if (EmitsUnmatched(method->join.kind, side)) return targets;
  const std::vector<ScalarExpr>& keys = side == 0 ? method->keys.left : method->keys.right;
  for (size_t key = 0; key < keys.size(); ++key) {
    ColumnSet columns;
    AddIfColumn(keys[key], columns);
    Descend(join.inputs[side], columns, key, targets);
  }
  return targets;
}

}  // namespace qe
