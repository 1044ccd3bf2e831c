#include "engine/session/candidates.h"

#include <algorithm>

#include "engine/optimizer/premises.h"
#include "engine/physical/pruning.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// As in a scan, a conjunct that is never TRUE masks the errors of the others, but not its own.
std::vector<ScalarExpr> PruningConjunctsOf(const sql::BoundTarget& bound) {
  const OperatorPtr filter = MakeOperator(Filter{}, {MakeOperator(bound.candidates, {}, {})}, {});
  std::vector<ScalarExpr> pruning;
  for (const ScalarExpr& written : bound.conjuncts) {
    ScalarExpr conjunct = Fold(written);
    if (!conjunct.has_subquery() && CanPrune(conjunct) && !FactsOf(conjunct, *filter).can_fail)
      pruning.push_back(std::move(conjunct));
  }
  return pruning;
}

}  // namespace

Candidates::Candidates(const sql::BoundTarget& target, const Table& table)
    : schema_(target.candidates.table) {
  const std::vector<ScalarExpr> pruning = PruningConjunctsOf(target);
  const TableSource& source = *table.source();
  for (uint64_t split = 0, first = 0; split < source.splits(); first += source.RowsIn(split++)) {
    const auto bounds_of = [&](size_t column) { return source.BoundsOf(split, column); };
    const auto rules_out = [&](const ScalarExpr& conjunct) {
      return RulesOut(conjunct, target.candidates, {source.RowsIn(split), bounds_of});
    };
    if (std::ranges::any_of(pruning, rules_out)) continue;
    segments_.push_back(table.segments()[split]);
    first_rows_.push_back(first);
  }
}

Query Candidates::AddedTo(Query query) const {
  query.tables.by_name.emplace(schema_->name, Table(*schema_, segments_));
  query.plan.root = WithTables(query.plan.root, [&](const TableSchema& scanned) {
    return query.tables.by_name.at(scanned.name).schema();
  });
  return query;
}

uint64_t Candidates::RowOf(uint64_t candidate) {
  while (candidate >= current_begin_ + segments_[current_]->rows)
    current_begin_ += segments_[current_++]->rows;
  return first_rows_[current_] + candidate - current_begin_;
}

}  // namespace qe
