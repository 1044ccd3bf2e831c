#include "engine/session/deletion.h"

#include <algorithm>
#include <vector>

#include "engine/optimizer/premises.h"
#include "engine/physical/pruning.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/properties/properties.h"

namespace qe {
namespace {

// As in a scan, a conjunct that is never TRUE masks the errors of the others, but not its own.
std::vector<ScalarExpr> PruningConjunctsOf(const sql::BoundDelete& bound) {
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

CountedVector<uint64_t> RowsToDelete(const sql::BoundDelete& bound, const Table& table, Query query,
                                     absl::FunctionRef<Pages(const Query&)> run) {
  const std::vector<ScalarExpr> pruning = PruningConjunctsOf(bound);
  const TableSource& source = *table.source();
  std::vector<SegmentPtr> segments;
  std::vector<uint64_t> first_rows;
  for (uint64_t split = 0, first = 0; split < source.splits(); first += source.RowsIn(split++)) {
    const auto bounds_of = [&](size_t column) { return source.BoundsOf(split, column); };
    const auto rules_out = [&](const ScalarExpr& conjunct) {
      return RulesOut(conjunct, bound.candidates, {source.RowsIn(split), bounds_of});
    };
    if (std::ranges::any_of(pruning, rules_out)) continue;
    segments.push_back(table.segments()[split]);
    first_rows.push_back(first);
  }

  const TableSchema& candidates = *bound.candidates.table;
  query.tables.by_name.emplace(candidates.name, Table(candidates, segments));
  query.plan.root = WithTables(query.plan.root, [&](const TableSchema& scanned) {
    return query.tables.by_name.at(scanned.name).schema();
  });
  const Pages stays = run(query);

  CountedVector<uint64_t> rows;
  size_t segment = 0;
  uint64_t segment_begin = 0;  // Among the candidates.
  for (size_t page = 0; page < stays.list().size(); ++page) {
    const std::shared_ptr<const ColumnarBatch> data = stays.list()[page]->Read();
    const std::span flags(data->columns[0].values<uint8_t>(), data->rows);
    for (auto flag = flags.begin(); (flag = std::find(flag, flags.end(), 0)) != flags.end();
         ++flag) {
      const uint64_t candidate = stays.BeginOf(page) + (flag - flags.begin());
      while (candidate >= segment_begin + segments[segment]->rows)
        segment_begin += segments[segment++]->rows;
      rows.push_back(first_rows[segment] + candidate - segment_begin);
    }
  }
  return rows;
}

}  // namespace qe
