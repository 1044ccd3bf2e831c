#include "engine/plan/model/fresh_columns.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"

#include "engine/plan/model/references.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// The columns that a payload lists as its outputs.
void ForEachOutput(Operator::Payload& payload, absl::FunctionRef<void(Column&)> visit) {
  std::visit(
      [&]<typename T>(T& node) {
        if constexpr (requires { node.output; }) visit(node.output);
        if constexpr (requires { node.columns; }) std::ranges::for_each(node.columns, visit);
        if constexpr (requires { node.items; }) {
          for (auto& item : node.items) visit(item.output);
        }
        if constexpr (std::is_same_v<T, Aggregate>) {
          for (ProjectItem& key : node.keys) visit(key.output);
          for (AggregateCall& call : node.calls) visit(call.output);
        }
        if constexpr (std::is_same_v<T, Unnest>) {
          for (ProjectItem& list : node.lists) visit(list.output);
          if (node.position) visit(*node.position);
        }
        if constexpr (std::is_same_v<T, Window>) {
          for (WindowCall& call : node.calls) visit(call.aggregate.output);
        }
      },
      payload);
}

class Renamer {
 public:
  explicit Renamer(ColumnMint& mint) : mint_(mint) {}

  OperatorPtr Rename(const OperatorPtr& op) {
    std::vector<OperatorPtr> inputs;
    inputs.reserve(op->inputs().size());
    for (const OperatorPtr& input : op->inputs()) {
      inputs.push_back(Rename(input));
      if (inputs.size() > 1) continue;
      if (const auto* with = op->As<With>()) shared_[with->name] = inputs[0];
      if (const auto* recursive = op->As<Recursive>()) shared_[recursive->name] = nullptr;
    }
    const auto rename = [&](const expr::ColumnRef& ref) {
      return ref.outer_depth == 0 ? expr::ColumnRef{Fresh(ref.column)} : ref;
    };
    Operator::Payload payload = MapExprs(
        op->payload(), [&](const ScalarExpr& expr) { return MapReferences(expr, rename); });
    ForEachOutput(payload, [&](Column& column) { column = Fresh(column); });
    auto* ref = std::get_if<Ref>(&payload);
    if (ref != nullptr && shared_.contains(ref->name)) {
      ref->definition = shared_[ref->name];
      for (Ref::Item& item : ref->items) item.source = Fresh(item.source);
    }
    return op->With(std::move(payload), std::move(inputs));
  }

 private:
  Column Fresh(const Column& column) {
    const auto found = fresh_.find(column.id());
    if (found != fresh_.end()) return found->second;
    return fresh_.emplace(column.id(), mint_.Like(column)).first->second;
  }

  ColumnMint& mint_;
  absl::flat_hash_map<ColumnId, Column> fresh_;
  absl::flat_hash_map<std::string, OperatorPtr> shared_;  // Those that the plan itself defines.
};

}  // namespace

ScalarExpr WithFreshColumns(const ScalarExpr& subquery, ColumnMint& mint) {
  expr::Subquery copy = *subquery.As<expr::Subquery>();
  Subplan plan = *copy.plan;
  plan.root = Renamer(mint).Rename(plan.root);
  copy.plan = std::make_shared<const Subplan>(std::move(plan));
  return {std::move(copy), subquery.args(), subquery.type(), subquery.span()};
}

bool IsEasyToCopy(const Operator& op) {
  constexpr size_t kMaxOperators = 100;
  size_t operators = 0;
  ForEachOperator(op, [&](const Operator&) { ++operators; });
  return operators <= kMaxOperators && !op.properties().subtree_has_subquery;
}

OperatorPtr CopyOf(const OperatorPtr& op, ColumnMint& mint) { return Renamer(mint).Rename(op); }

}  // namespace qe
