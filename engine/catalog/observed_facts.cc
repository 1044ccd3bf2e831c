#include "engine/catalog/observed_facts.h"

#include <algorithm>
#include <utility>

#include "engine/base/limits.h"
#include "engine/types/calendar.h"
#include "engine/types/decimal.h"

namespace qe {
namespace {

using FactKind = ObservedFact::Kind;

// Proofs need a range to rule out overflow, a negative number or a zero. These do that in turn.
std::vector<Range> RoundRanges(int scale) {
  std::vector<Range> ranges;
  for (const int digits : {9, 6, 3}) {
    const Int128 bound = PowerOfTen(std::min(digits + scale, kMaxPrecision));
    ranges.insert(ranges.end(), {{-bound, bound}, {0, bound}, {1, bound}});
  }
  return ranges;
}

std::vector<Range> RoundRanges(DataType type) {
  if (type == kInterval || CountsNanoseconds(type)) return {};
  if (type != kDate && !IsTimestamp(type)) return RoundRanges(type.scale);
  const Int128 unit = type == kDate ? 1 : kMicrosPerDay;
  return {{*ParseDate("1000-01-01") * unit, *ParseDate("9000-01-01") * unit}};
}

}  // namespace

std::vector<ObservedFact> ObservedFactsOf(const TableSchema& table) {
  if (table.trusted) return *table.trusted;
  if (!table.statistics) return {};
  const Int128 rows = table.statistics->rows;
  std::vector<ObservedFact> facts = {{FactKind::kRows, 0, {rows, rows}}};
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const ColumnStatistics& column = table.statistics->columns[i];
    if (column.range != RangeOf(table.columns[i].type))
      facts.push_back({FactKind::kRange, i, column.range});
    if (column.nulls == 0 && !table.columns[i].not_null) facts.push_back({FactKind::kNotNull, i});
    if (column.unique) facts.push_back({FactKind::kUnique, i});
  }
  return facts;
}

bool StatisticsProve(const TableSchema& table, const ObservedFact& fact) {
  const TableStatistics& statistics = *table.statistics;
  switch (fact.kind) {
    case FactKind::kRows: return fact.range.Contains(statistics.rows);
    case FactKind::kRange: return fact.range.Contains(statistics.columns[fact.column].range);
    case FactKind::kNotNull: return statistics.columns[fact.column].nulls == 0;
    case FactKind::kUnique: break;
  }
  return statistics.columns[fact.column].unique;
}

TableSchema WithRoundRanges(TableSchema table) {
  for (size_t i = 0; i < table.columns.size(); ++i) {
    const Range all = RangeOf(table.columns[i].type);
    Range& range = table.statistics->columns[i].range;
    Range tightest = all;
    for (const Range round : RoundRanges(table.columns[i].type)) {
      if (round.Contains(range))
        tightest = {std::max(round.min, all.min), std::min(round.max, all.max)};
    }
    // The only narrower range of a BOOLEAN would give every row's value away.
    range = table.columns[i].type == kBoolean ? all : tightest;
  }
  if (!table.trusted) return table;
  for (ObservedFact& fact : *table.trusted) {
    if (fact.kind == FactKind::kRange) fact.range = table.statistics->columns[fact.column].range;
  }
  return table;
}

std::vector<ObservedFact> LooserForms(const TableSchema& table, const ObservedFact& fact) {
  if (fact.kind != FactKind::kRows && fact.kind != FactKind::kRange) return {};
  const bool of_rows = fact.kind == FactKind::kRows;
  const DataType type = of_rows ? kBigint : table.columns[fact.column].type;
  const Range all = of_rows ? Range{0, kMaxRows} : RangeOf(type);
  std::vector<Range> candidates = RoundRanges(type);
  // Also try the exact maximum with a looser minimum, since a proof may need only that bound.
  candidates.push_back({std::min<Int128>(fact.range.min, 0), fact.range.max});
  std::vector<ObservedFact> forms;
  for (const Range candidate : candidates) {
    const Range range{std::max(candidate.min, all.min), std::min(candidate.max, all.max)};
    const ObservedFact form{fact.kind, fact.column, range};
    if (range.Contains(fact.range) && range != all && form != fact &&
        std::ranges::count(forms, form) == 0)
      forms.push_back(form);
  }
  return forms;
}

}  // namespace qe
