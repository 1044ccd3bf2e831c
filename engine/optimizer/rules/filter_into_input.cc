// Filter(p, Op(input))  =>  Op(Filter(p, input))
//
// For a Project, Sort, Distinct, Window, Lateral, Unnest, With or set operation. The input rows
// that one output row depends on agree in what p reads, so p keeps all of them or none.
#include <algorithm>
#include <utility>

#include "engine/optimizer/rule.h"
#include "engine/plan/model/references.h"

namespace qe {
namespace {

// Inlining copies expressions, and through many Projects could double them each time.
constexpr size_t kMaxGrowth = 100;
constexpr size_t kMaxInlinedSize = 2000;

bool Matches(const Operator& op) {
  return op.As<Project>() != nullptr || op.As<Sort>() != nullptr || op.As<Distinct>() != nullptr ||
         op.As<Window>() != nullptr || op.As<Lateral>() != nullptr || op.As<With>() != nullptr ||
         op.As<SetOp>() != nullptr || op.As<Unnest>() != nullptr;
}

// Whether `op` treats equal values, such as 0.0 and -0.0, as the same value.
bool ComparesRows(const Operator& op) {
  return op.As<Distinct>() != nullptr || op.As<Window>() != nullptr ||
         (op.As<SetOp>() != nullptr && op.As<SetOp>()->kind != SetKind::kUnionAll);
}

bool ReadsOnlyPartition(const ScalarExpr& conjunct, const Window& window) {
  return std::ranges::all_of(window.calls, [&](const WindowCall& call) {
    return !AnyColumn(conjunct, [&](const Column& column) {
      return std::ranges::count(call.partition, MakeColumnRef(column)) == 0;
    });
  });
}

// `conjunct` over the columns of `op`'s input on that `side`.
ScalarExpr Below(const ScalarExpr& conjunct, const Operator& op, size_t side) {
  if (const auto* project = op.As<Project>()) return Inlined(conjunct, project->items);
  const auto* set = op.As<SetOp>();
  if (set == nullptr) return conjunct;
  std::vector<ProjectItem> items;
  items.reserve(set->items.size());
  for (const SetItem& item : set->items) items.push_back({item.output, item.sources[side]});
  return Inlined(conjunct, items);
}

// Above the operator or below it: an INTERSECT's right input has values that its result lacks.
bool CanFailOnEitherSide(const ScalarExpr& conjunct, const Operator& filter) {
  const Operator& op = *filter.input();
  return FactsOf(conjunct, filter).can_fail ||
         (op.As<SetOp>() != nullptr && FactsOf(Below(conjunct, op, 1), op).can_fail);
}

// Whether `conjunct` has a form below `op` that is no more work.
bool IsWorthMoving(const ScalarExpr& conjunct, const Operator& op) {
  if (HasCorrelatedSubquery(conjunct)) return false;
  if (op.As<SetOp>() != nullptr) return !conjunct.has_subquery();
  const auto* project = op.As<Project>();
  if (project == nullptr) return op.inputs().back()->properties().Covers(conjunct);
  size_t growth = 0;
  const bool copies_subquery = AnyColumn(conjunct, [&](const Column& column) {
    const ScalarExpr& item = std::ranges::find(project->items, column, &ProjectItem::output)->expr;
    growth += item.size() - 1;
    return item.has_subquery();
  });
  return !copies_subquery &&
         (growth == 0 || (growth <= kMaxGrowth && conjunct.size() <= kMaxInlinedSize));
}

void PushThrough(const Operator& filter, const Operator& op, RuleContext& context) {
  // A row that the filter rejects still raises in SELECT 1 / x below it.
  if (!context.Guard("operator-cannot-fail", !CanFail(op), &op)) return;
  // A list that moves through a Project as a whole sees the same rows, and masks the same errors.
  const bool moves_whole =
      op.As<Project>() != nullptr &&
      std::ranges::all_of(ConjunctsOf(filter),
                          [&](const ScalarExpr& conjunct) { return IsWorthMoving(conjunct, op); });
  const auto* window = op.As<Window>();
  std::vector<ScalarExpr> above;
  std::vector<ScalarExpr> moved;
  for (const ScalarExpr& conjunct : ConjunctsOf(filter)) {
    const bool moves =
        context.Policy("cheap-below", IsWorthMoving(conjunct, op), &conjunct) &&
        // Any other conjunct would take rows out of the frames of those that it keeps.
        context.Guard("reads-only-partition",
                      window == nullptr || ReadsOnlyPartition(conjunct, *window), &conjunct) &&
        // DISTINCT makes 0.0 of -0.0, which 1 / x tells apart.
        context.Guard("exact-keys", !ComparesRows(op) || EqualMeansSame(conjunct), &conjunct) &&
        // Up here, a conjunct that stays masks the error of 1 / x > 0.
        context.Guard("conjunct-cannot-fail", moves_whole || !CanFailOnEitherSide(conjunct, filter),
                      &conjunct);
    (moves ? moved : above).push_back(conjunct);
  }
  if (moved.empty()) return;

  std::vector<OperatorPtr> inputs = op.inputs();
  for (size_t side = op.As<With>() != nullptr ? 1 : 0; side < inputs.size(); ++side) {
    std::vector<ScalarExpr> below = moved;
    for (ScalarExpr& conjunct : below) conjunct = Below(conjunct, op, side);
    inputs[side] = Filtered(inputs[side], std::move(below));
  }
  context.Yield(Filtered(op.WithInputs(std::move(inputs)), std::move(above)));
}

void FilterIntoInput(const OperatorPtr& op, RuleContext& context) {
  if (op->As<Filter>() != nullptr && Matches(*op->input())) PushThrough(*op, *op->input(), context);
}

}  // namespace

Rule FilterIntoInputRule() {
  return {"FilterIntoInputRule",
          {"operator-cannot-fail", "reads-only-partition", "exact-keys", "conjunct-cannot-fail"},
          FilterIntoInput};
}

}  // namespace qe
