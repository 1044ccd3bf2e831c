#include "engine/physical/read_fields.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace qe {
namespace {

// The name that `expr` takes from its first argument, if it takes a struct's field.
const std::string* FieldTakenBy(const ScalarExpr& expr) {
  const auto* call = expr.As<expr::FunctionCall>();
  if (call == nullptr || call->function->name != "get_field" || expr.args().size() != 2 ||
      expr.arg(0).type().kind != TypeKind::kStruct || expr.arg(1).type() != kVarchar)
    return nullptr;
  const Value* name = expr.arg(1).AsLiteral();
  const auto is_named = [&](const StructField& field) { return field.name == name->string(); };
  if (name == nullptr || name->is_null() ||
      std::ranges::none_of(expr.arg(0).type().fields(), is_named))
    return nullptr;
  return &name->string();
}

// The binder gives the session's zone to a column's timestamps by such a cast, which changes no
// value.
bool OnlySetsZones(const ScalarExpr& expr) {
  const auto without_zones = [](DataType type) {
    return MapLeafTypes(type,
                        [](DataType leaf) { return IsZoned(leaf) ? leaf.InZone(nullptr) : leaf; });
  };
  return expr.As<expr::Cast>() != nullptr && expr.type().kind == TypeKind::kStruct &&
         without_zones(expr.type()) == without_zones(expr.arg(0).type());
}

void Widen(FieldSelection& selection, const FieldSelection& more) {
  if (selection.is_whole() || more.is_whole()) return selection.fields.clear();
  for (const FieldSelection& field : more.fields) {
    const auto known = std::ranges::find(selection.fields, field.name, &FieldSelection::name);
    if (known == selection.fields.end()) {
      selection.fields.push_back(field);
    } else {
      Widen(*known, field);
    }
  }
}

class FieldUses {
 public:
  void AddPlan(const PhysicalOperator& root) {
    AddWhole(root.live);
    AddOperator(root);
  }

  void SetInScans(PhysicalOperator& op) const {
    for (PhysicalOperator& input : op.inputs) SetInScans(input);
    for (PhysicalSubplan& subplan : op.subplans) SetInScans(subplan.root);
    auto* scan = std::get_if<physical::Scan>(&op.method);
    if (scan == nullptr) return;
    for (const Column& column : scan->columns) {
      const auto used = uses_.find(column.id());
      scan->fields.push_back(used != uses_.end() ? used->second : FieldSelection());
    }
  }

 private:
  void AddOperator(const PhysicalOperator& op) {
    const Operator& logical = *op.logical;
    if (const auto* project = logical.As<Project>()) {
      for (const ProjectItem& item : project->items) {
        if (item.passes_through()) continue;
        // The operators above have been seen, so it is known what they read of the output.
        const auto used = uses_.find(item.output.id());
        AddExpr(item.expr, used != uses_.end() ? used->second : FieldSelection());
      }
    } else {
      ForEachExpr(logical, [&](const ScalarExpr& expr) { AddExpr(expr, {}); });
    }
    for (const PhysicalOperator& input : op.inputs) {
      if (!ReadsOnlyByExprs(logical)) AddWhole(input.live);
      AddOperator(input);
    }
    for (const PhysicalSubplan& subplan : op.subplans) AddPlan(subplan.root);
  }

  static bool ReadsOnlyByExprs(const Operator& op) {
    return op.As<Project>() != nullptr || op.As<Filter>() != nullptr || op.As<Join>() != nullptr ||
           op.As<Aggregate>() != nullptr || op.As<Window>() != nullptr ||
           op.As<Sort>() != nullptr || op.As<Limit>() != nullptr || op.As<Lateral>() != nullptr;
  }

  // `read` is what is needed of the expression's value.
  void AddExpr(const ScalarExpr& expr, FieldSelection read) {
    const ScalarExpr* inner = &expr;
    for (; FieldTakenBy(*inner) != nullptr || OnlySetsZones(*inner); inner = &inner->arg(0)) {
      if (inner->As<expr::Cast>() != nullptr) continue;
      read.name = *FieldTakenBy(*inner);
      FieldSelection outer;
      outer.fields.push_back(std::move(read));
      read = std::move(outer);
    }
    if (const auto* ref = inner->As<expr::ColumnRef>()) Add(ref->column, read);
    for (const ScalarExpr& arg : inner->args()) AddExpr(arg, {});
  }

  void AddWhole(std::span<const Column> columns) {
    for (const Column& column : columns) Add(column, {});
  }

  void Add(const Column& column, const FieldSelection& read) {
    if (column.type().kind != TypeKind::kStruct) return;
    const auto [use, is_new] = uses_.try_emplace(column.id(), read);
    if (!is_new) Widen(use->second, read);
  }

  std::map<ColumnId, FieldSelection> uses_;
};

}  // namespace

void SelectReadFields(PhysicalOperator& root) {
  FieldUses uses;
  uses.AddPlan(root);
  uses.SetInScans(root);
}

}  // namespace qe
