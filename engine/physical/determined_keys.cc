#include "engine/physical/determined_keys.h"

#include <algorithm>

#include "engine/optimizer/rule.h"
#include "engine/plan/model/column_set.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// Works out in which of an operator's columns two rows must agree, if they agree in some others.
class Closure {
 public:
  ColumnSet Of(const Operator& op, const ColumnSet& given) {
    ColumnSet known = Within(op, given);
    for (size_t size = 0; size < known.size() && steps_left_ > 0;) {
      --steps_left_;
      size = known.size();
      const auto is_known = [&](ColumnId id) { return known.contains(id); };
      for (const std::vector<ColumnId>& key : op.properties().keys) {
        if (std::ranges::all_of(key, is_known)) return AllColumnsOf(op);
      }
      Extend(op, known);
    }
    return known;
  }

 private:
  static ColumnSet Within(const Operator& op, ColumnSet columns) {
    std::erase_if(columns, [&](ColumnId id) { return op.properties().Find(id) == nullptr; });
    return columns;
  }

  void Extend(const Operator& op, ColumnSet& known) {
    if (const auto* project = op.As<Project>())
      return ExtendThrough(project->items, *op.input(), known);
    if (const auto* aggregate = op.As<Aggregate>())
      return ExtendThrough(aggregate->keys, *op.input(), known);
    const bool selects = op.As<Filter>() != nullptr || IsJoin(op, JoinKind::kInner);
    // The NULLs that an outer join adds break what holds of that input's own rows.
    if (selects || (op.As<Join>() != nullptr && !IsJoin(op, JoinKind::kFull)) ||
        op.As<Sort>() != nullptr || op.As<Window>() != nullptr || op.As<Limit>() != nullptr ||
        op.As<Distinct>() != nullptr) {
      known.merge(Of(*op.input(), known));
    }
    if (!selects) return;
    if (op.As<Join>() != nullptr) known.merge(Of(*op.input(1), known));
    for (const ScalarExpr& conjunct : ConjunctsOf(op)) {
      if (!IsEquality(conjunct) || conjunct.arg(0).AsColumn() == nullptr ||
          conjunct.arg(1).AsColumn() == nullptr)
        continue;
      const ColumnSet both = {conjunct.arg(0).AsColumn()->id(), conjunct.arg(1).AsColumn()->id()};
      if (known.contains(*both.begin()) || known.contains(*both.rbegin()))
        known.insert(both.begin(), both.end());
    }
  }

  void ExtendThrough(const std::vector<ProjectItem>& items, const Operator& input,
                     ColumnSet& known) {
    ColumnSet below;
    for (const auto& [output, expr] : items) {
      if (known.contains(output.id()) && expr.AsColumn() != nullptr)
        below.insert(expr.AsColumn()->id());
    }
    below = Of(input, below);
    for (const auto& [output, expr] : items) {
      // Rows that agree in 0.0 and -0.0 differ in 1 / x.
      if ((expr.AsColumn() != nullptr || EqualMeansSame(expr)) &&
          !AnyColumn(expr, [&](const Column& column) { return !below.contains(column.id()); }))
        known.insert(output.id());
    }
  }

  size_t steps_left_ = 2000;  // To give up early is always sound.
};

}  // namespace

std::vector<bool> FindDeterminedKeys(const std::vector<ProjectItem>& keys, const Operator& input) {
  constexpr size_t kMostKeys = 64;
  std::vector<bool> is_determined(keys.size());
  if (keys.size() > kMostKeys) return is_determined;
  Closure closure;
  // Text is the dearest to hash, so it gets the first chance.
  for (const bool of_text : {true, false}) {
    for (size_t key = keys.size(); key-- > 0;) {
      const Column* column = keys[key].expr.AsColumn();
      if (column == nullptr || IsHeldAsBytes(column->type()) != of_text) continue;
      ColumnSet others;
      for (size_t i = 0; i < keys.size(); ++i) {
        if (i != key && !is_determined[i] && keys[i].expr.AsColumn() != nullptr)
          others.insert(keys[i].expr.AsColumn()->id());
      }
      is_determined[key] = closure.Of(input, others).contains(column->id());
    }
  }
  return is_determined;
}

}  // namespace qe
