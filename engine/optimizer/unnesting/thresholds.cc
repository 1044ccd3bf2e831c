#include "engine/optimizer/unnesting/thresholds.h"

#include <algorithm>
#include <vector>

#include "engine/base/limits.h"
#include "engine/optimizer/rule.h"
#include "engine/optimizer/unnesting/correlation.h"
#include "engine/plan/model/references.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// The rows that an outer row selects: those of one partition for which `inner op outer` holds.
struct Threshold {
  std::vector<ScalarExpr> partition;
  ScalarExpr inner;
  CompareOp op;
  ScalarExpr outer;

  bool selects_low_values() const { return IsLess(op); }
};

std::optional<Threshold> ThresholdOf(std::span<const ScalarExpr> conjuncts) {
  std::vector<ScalarExpr> partition;
  std::optional<Threshold> threshold;
  for (const ScalarExpr& conjunct : conjuncts) {
    if (!ReadsColumns(conjunct)) continue;
    if (const std::optional<size_t> inner = InnerSideOf(conjunct)) {
      partition.push_back(conjunct.arg(*inner));
      continue;
    }
    const auto* compare = conjunct.As<expr::Compare>();
    if (threshold || compare == nullptr || !IsInequality(compare->op)) return std::nullopt;
    const size_t inner = ReadsColumns(conjunct.arg(0)) ? 0 : 1;
    if (ReadsOuterRow(conjunct.arg(inner)) || ReadsColumns(conjunct.arg(1 - inner)))
      return std::nullopt;
    threshold = {{},
                 conjunct.arg(inner),
                 inner == 0 ? compare->op : Mirrored(compare->op),
                 conjunct.arg(1 - inner)};
  }
  if (threshold) threshold->partition = std::move(partition);
  return threshold;
}

// What a column was before the Projects at the top of `plan` renamed it.
ScalarExpr BeforeRenaming(ScalarExpr expr, const Operator& plan) {
  for (const Operator* op = &plan; op->As<Project>() != nullptr && expr.AsColumn() != nullptr;
       op = op->input().get())
    expr = Inlined(expr, op->As<Project>()->items);
  return expr;
}

// Whether rows that are sorted by `key` are thereby sorted by `value`.
bool SortsAlike(const ScalarExpr& key, const ScalarExpr& value, const Operator& plan) {
  if (BeforeRenaming(key, plan) == BeforeRenaming(value, plan)) return true;
  const auto* cast = value.As<expr::Cast>();
  if (cast == nullptr || cast->tries) return false;
  const DataType from = value.arg(0).type();
  const bool keeps_order =
      (IsNumeric(from) && IsNumeric(value.type())) || (from == kDate && value.type() == kTimestamp);
  return keeps_order && SortsAlike(key, value.arg(0), plan);
}

ScalarExpr RowNumberTest(const Column& number, CompareOp op, uint64_t bound) {
  return MakeCondition(expr::Compare{op}, {MakeColumnRef(number), MakeInteger(bound)}, {});
}

void AddWindow(Window window, const Threshold& threshold, std::span<const SortKey> order,
               const Operator& like, Lifted& rows) {
  for (WindowCall& call : window.calls) {
    call.partition = threshold.partition;
    call.order.assign(order.begin(), order.end());
  }
  rows.plan = like.With(std::move(window), {rows.plan});
}

}  // namespace

std::optional<Lifted> LiftLimitByThreshold(const Operator& limit, Lifted rows,
                                           std::span<const SortKey> order, ColumnMint& mint) {
  const Limit& wanted = *limit.As<Limit>();
  std::optional<Threshold> threshold = ThresholdOf(rows.conjuncts);
  if (!threshold) {
    // A bound that only cuts off the end of the order, as one on how far to look back does, may
    // just as well be tested after the LIMIT.
    std::vector<ScalarExpr> others = rows.conjuncts;
    std::erase_if(others, [&](const ScalarExpr& conjunct) {
      const std::optional<Threshold> own = ThresholdOf({&conjunct, 1});
      return own && order[0].descending != own->selects_low_values() &&
             SortsAlike(order[0].expr, own->inner, *rows.plan);
    });
    threshold = ThresholdOf(others);
  }
  if (!threshold || wanted.count.value_or(0) == 0 || wanted.end() > kMaxRows ||
      !SortsAlike(order[0].expr, threshold->inner, *rows.plan))
    return std::nullopt;
  std::vector<SortKey> keys(order.begin(), order.end());
  keys[0].nulls_first = false;  // No such row is selected, so it must take no row's place.

  if (keys[0].descending == threshold->selects_low_values()) {
    // The selected rows come last. A row is among their first n if the one n before it is not one.
    Window window;
    const auto earlier = [&](uint64_t distance) {
      const Column column = mint.New("", "__earlier", threshold->inner.type());
      window.calls.push_back(
          MakeNeighborCall(column, threshold->inner, -static_cast<int64_t>(distance)));
      return column;
    };
    rows.conjuncts.push_back(NeighborFails(earlier(wanted.end()), threshold->op, threshold->outer));
    if (wanted.offset > 0)
      rows.conjuncts.push_back(
          MakeCondition(expr::Compare{threshold->op},
                        {MakeColumnRef(earlier(wanted.offset)), threshold->outer}, {}));
    AddWindow(std::move(window), *threshold, keys, limit, rows);
  } else {
    // They come first, so their first n are among the first n of all.
    const Column number = mint.New("", "__row", kBigint);
    AddWindow({{MakeRankingCall(Ranking::kRowNumber, number, limit.span())}}, *threshold, keys,
              limit, rows);
    std::vector<ScalarExpr> tests = {RowNumberTest(number, CompareOp::kLessEqual, wanted.end())};
    if (wanted.offset > 0)
      tests.push_back(RowNumberTest(number, CompareOp::kGreater, wanted.offset));
    rows.plan = Filtered(rows.plan, std::move(tests));
  }
  if (limit.properties().max_rows > 1) rows.plan = limit.With(Sort{std::move(keys)}, {rows.plan});
  return rows;
}

std::optional<Lifted> LiftAggregateByThreshold(const Operator& aggregate, Lifted rows,
                                               ColumnMint& mint) {
  const std::optional<Threshold> threshold = ThresholdOf(rows.conjuncts);
  const std::vector<AggregateCall>& calls = aggregate.As<Aggregate>()->calls;
  const auto can_run = [](const AggregateCall& call) {
    const AggregateFamily family = ContractOf(call.function).family;
    return !call.distinct && family != AggregateFamily::kCollecting &&
           family != AggregateFamily::kPositional;
  };
  if (!threshold || !std::ranges::all_of(calls, can_run)) return std::nullopt;

  const Column later = mint.New("", "__later", threshold->inner.type());
  Window window{{MakeNeighborCall(later, threshold->inner, 1)}};
  for (const AggregateCall& call : calls)
    window.calls.push_back({.aggregate = call, .frame = Frame::Running(FrameUnit::kRange)});
  const SortKey selected_first{threshold->inner, !threshold->selects_low_values(),
                               /*nulls_first=*/false};
  AddWindow(std::move(window), *threshold, {&selected_first, 1}, aggregate, rows);
  // The window also sums the rows that no outer row selects.
  if (CanFail(*rows.plan)) return std::nullopt;
  rows.conjuncts.push_back(NeighborFails(later, threshold->op, threshold->outer));
  return rows;
}

}  // namespace qe
