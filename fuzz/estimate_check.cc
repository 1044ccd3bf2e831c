#include "fuzz/estimate_check.h"

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "fmt/format.h"

#include "engine/optimizer/rule.h"
#include "engine/plan/text/printer.h"

namespace qe::fuzz {
namespace {

// Whether each row of `op` stays if that input gets more rows, and its columns keep their
// estimates.
bool KeepsItsRows(const Operator& op, size_t side) {
  if (const auto* join = op.As<Join>())
    return join->kind == JoinKind::kInner || (side == 0 && join->kind != JoinKind::kFull) ||
           join->kind == JoinKind::kSemi;

  if (op.As<With>() != nullptr) return side == 1;
  if (op.As<Project>() != nullptr) return OnlyPicksColumns(op);
  return op.As<Filter>() != nullptr || op.As<Sort>() != nullptr;
}

// Whether it then has at least as many rows. Its columns may be expected to have more values too,
// so nothing follows for a join above it.
bool KeepsItsCount(const Operator& op, size_t side) {
  if (const auto* set = op.As<SetOp>()) return side == 0 || set->kind == SetKind::kUnionAll;
  return op.As<Project>() != nullptr || op.As<Distinct>() != nullptr ||
         op.As<Aggregate>() != nullptr || op.As<Window>() != nullptr || op.As<Limit>() != nullptr;
}

bool IsKeyOrOfOneTable(const ScalarExpr& conjunct, const Estimate& rows) {
  std::set<std::pair<ColumnId, double>> tables;  // Computed columns count as one more.
  ForEachColumn(conjunct, [&](const Column& column) {
    if (const ColumnEstimate* found = rows.Find(column.id()))
      tables.emplace(found->table, found->table_rows);
  });
  return IsEquality(conjunct) || (tables.size() < 2 && !conjunct.has_subquery());
}

class Loosener {
 public:
  explicit Loosener(const CostModel& model) : model_(model) {}

  // Returns the forms of `op` that lack one conjunct, and so have all of its rows.
  std::vector<OperatorPtr> LooserForms(const OperatorPtr& op) {
    std::vector<OperatorPtr> forms;
    if (op->As<Filter>() != nullptr || IsJoin(*op, JoinKind::kInner)) {
      for (size_t i = 0; i < ConjunctsOf(*op).size() && dropped_ < kMostDropped; ++i, ++dropped_) {
        std::vector<ScalarExpr> conjuncts = ConjunctsOf(*op);
        conjuncts.erase(conjuncts.begin() + static_cast<ptrdiff_t>(i));
        forms.push_back(WithConjuncts(*op, std::move(conjuncts)));
      }
    }
    for (size_t side = 0; side < op->inputs().size(); ++side) {
      for (const OperatorPtr& looser : LooserForms(op->input(side))) {
        std::vector<OperatorPtr> inputs = op->inputs();
        inputs[side] = looser;
        if (KeepsItsRows(*op, side)) {
          forms.push_back(op->WithInputs(std::move(inputs)));
        } else if (KeepsItsCount(*op, side)) {
          Compare(op, op->WithInputs(std::move(inputs)));
        }
      }
    }
    for (const OperatorPtr& looser : forms) Compare(op, looser);
    return forms;
  }

  std::optional<std::string> fault;

 private:
  static constexpr size_t kMostDropped = 16;

  // Whether a sampled table meets others in more ways than one key, so that two shares of its rows
  // are multiplied. A filter that drops the rows which have neither match raises both shares.
  bool MultipliesMeasurements(const OperatorPtr& op) const {
    const Lineage& lineage = model_.EstimateRoot(op).lineage;
    const auto has_two_keys = [&](const Lineage::Key& key) {
      return std::ranges::count(lineage.keys, key.scan, &Lineage::Key::scan) > 1;
    };
    if (std::ranges::any_of(lineage.keys, has_two_keys)) return true;
    const auto is_sampled = [&](const OperatorPtr& input) {
      return !model_.EstimateRoot(input).lineage.scans.empty();
    };
    if (std::ranges::any_of(op->inputs(), is_sampled)) {
      if (op->As<Join>() != nullptr && !IsJoin(*op, JoinKind::kInner)) return true;
      if ((op->As<Join>() != nullptr || op->As<Filter>() != nullptr) &&
          !std::ranges::all_of(ConjunctsOf(*op), [&](const ScalarExpr& conjunct) {
            return IsKeyOrOfOneTable(conjunct, model_.EstimateRoot(op));
          }))
        return true;
    }
    return std::ranges::any_of(op->inputs(),
                               std::bind_front(&Loosener::MultipliesMeasurements, this));
  }

  bool RestsOnSample(const OperatorPtr& op) const {
    return !model_.EstimateRoot(op).lineage.scans.empty() ||
           std::ranges::any_of(op->inputs(), std::bind_front(&Loosener::RestsOnSample, this));
  }

  void Compare(const OperatorPtr& stricter, const OperatorPtr& looser) {
    constexpr double kRounding = 1e-9;
    const double fewer = model_.EstimateRoot(stricter).rows;
    const double more = model_.EstimateRoot(looser).rows;
    // Where a sample has no row, a floor stands in. Fractions of a row only say "none".
    const bool has_floor = RestsOnSample(stricter);
    if (fault || fewer <= std::max(more, has_floor ? 1.0 : 0.0) * (1 + kRounding) + kRounding ||
        MultipliesMeasurements(stricter))
      return;
    fault = fmt::format("estimates: {:.6g} rows for\n{}but only {:.6g} without a conjunct:\n{}",
                        fewer, PrintTree(stricter), more, PrintTree(looser));
  }

  const CostModel& model_;
  size_t dropped_ = 0;
};

}  // namespace

std::optional<std::string> CheckStricterIsNoLarger(const OperatorPtr& plan,
                                                   const CostModel& model) {
  Loosener loosener(model);
  loosener.LooserForms(plan);
  return loosener.fault;
}

}  // namespace qe::fuzz
