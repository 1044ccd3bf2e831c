#include "engine/plan/model/column_set.h"

namespace qe {

ColumnSet AllColumnsOf(const Operator& op) {
  ColumnSet all;
  for (const Column& column : op.columns()) all.insert(column.id());
  return all;
}

ColumnSet ColumnsNeededOf(const Subplan& subplan) {
  return subplan.kind == SubqueryKind::kExists ? ColumnSet{} : AllColumnsOf(*subplan.root);
}

ColumnSet ColumnsNeededBelow(const Operator& op, size_t side, const ColumnSet& needed) {
  if (op.As<With>() != nullptr && side == 0) {
    ColumnSet read;
    ForEachOperator(*op.input(1), [&](const Operator& user) {
      if (user.As<Ref>() == nullptr) return;
      for (const Ref::Item& item : user.As<Ref>()->items) read.insert(item.source.id());
    });
    return read;
  }
  if (op.As<Distinct>() != nullptr) return AllColumnsOf(op);
  const bool defines_outputs = op.As<Project>() != nullptr || op.As<Aggregate>() != nullptr;
  ColumnSet below = defines_outputs ? ColumnSet{} : needed;
  ForEachExpr(op, [&](const ScalarExpr& expr) {
    ForEachColumn(expr, [&](const Column& column) { below.insert(column.id()); });
  });
  return below;
}

}  // namespace qe
