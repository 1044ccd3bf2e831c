#include "engine/optimizer/cost/sampled_estimates.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <string_view>
#include <tuple>

#include "engine/base/text.h"
#include "engine/plan/model/folding.h"
#include "engine/plan/model/measurements.h"
#include "engine/plan/model/references.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/printer.h"

namespace qe {
namespace {

// No estimate is of no rows at all, since every plan above it would then look free.
constexpr double kFewestRows = 0.5;
// A formula's estimate weighs as much as so many matches in the samples.
constexpr double kFormulaWeight = 3;
// These bound the planner's time on a huge query. Past them, the formulas take over.
constexpr size_t kMostTests = 32;
constexpr uint64_t kMostKeysCompared = 1 << 24;
constexpr uint64_t kMostFilterWork = 1 << 25;
constexpr uint64_t kWorkPerByte = 16;  // Of a question. One row of a sample counts 1.

Measurements& MeasurementsOf(const TableSchema& table) { return *table.statistics->measurements; }
double RowsIn(const TableSchema& table) { return static_cast<double>(table.statistics->rows); }
// How many of the table's rows one row of its sample stands for.
double WeightOf(const TableSchema& table) {
  return RowsIn(table) / static_cast<double>(MeasurementsOf(table).rows());
}

std::vector<ScalarExpr> TestsOf(const FilteredTable& rows) {
  const auto exprs = std::views::values(rows.tests);
  return {exprs.begin(), exprs.end()};
}

bool ReadsOnlyItsRow(const ScalarExpr& expr) {
  if (const auto* ref = expr.As<expr::ColumnRef>()) return ref->outer_depth == 0;
  return std::ranges::all_of(expr.args(), ReadsOnlyItsRow);
}

// The Scan whose columns are the only ones that `conjunct` reads.
std::optional<ColumnId> OnlyScanOf(const ScalarExpr& conjunct, const Estimate& input) {
  std::optional<ColumnId> scan;
  const auto is_other = [&](const Column& column) {
    const ColumnEstimate* found = input.Find(column.id());
    return found == nullptr || found->table_rows == 0 ||
           std::exchange(scan, found->table).value_or(found->table) != found->table;
  };
  if (conjunct.has_subquery() || AnyColumn(conjunct, is_other) || !ReadsOnlyItsRow(conjunct))
    return std::nullopt;
  return scan;
}

// MapReferences would keep a column whose id stays the same, and so let its alias into a question.
ScalarExpr OverSample(const ScalarExpr& expr, absl::FunctionRef<Column(const Column&)> sampled) {
  if (const Column* column = expr.AsColumn())
    return {expr::ColumnRef{sampled(*column)}, {}, expr.type(), expr.span()};
  std::vector<ScalarExpr> args;
  args.reserve(expr.args().size());
  for (const ScalarExpr& arg : expr.args()) args.push_back(OverSample(arg, sampled));
  return {expr.payload(), std::move(args), expr.type(), expr.span()};
}

// No row of the sample passes, so there are few. A test for one value of a key makes them fewer.
double RowsTooRareToSample(const FilteredTable& rows) {
  double uniform = RowsIn(*rows.table);
  for (const ScalarExpr& test : std::views::values(rows.tests)) {
    const auto* list = test.As<expr::InList>();
    if (!IsEquality(test) && (list == nullptr || list->negated)) continue;
    double distinct = 1;
    for (const ScalarExpr& operand : test.args()) {
      if (const Column* column = operand.AsColumn())
        distinct = std::max(
            distinct, rows.table->statistics->columns[static_cast<size_t>(column->id())].distinct);
    }
    uniform *= std::min(static_cast<double>(test.args().size() - 1) / distinct, 1.0);
  }
  return std::clamp(uniform, kFewestRows, kFewestRows * WeightOf(*rows.table));
}

// Keys that are nearly unique are worth counting only in a whole table, since a part would miss
// most of the rows that another table's frequent values find. Even then, many of them tell little
// more than the formula does, unless a filter picks among them.
bool HasUsefulKeys(const FilteredTable& rows, size_t ordinal) {
  constexpr double kNearlyUnique = 0.8;
  constexpr double kFewKeys = 8192;
  const TableSchema& table = *rows.table;
  if (table.statistics->columns[ordinal].distinct >= kNearlyUnique * RowsIn(table) &&
      (WeightOf(table) > 1 || (rows.tests.empty() && rows.rows > kFewKeys)))
    return false;
  return MeasurementsOf(table).Has(ordinal);
}

// Both are counts of matches between samples. Few found say little unless many were expected, but
// many found outweigh any expectation.
double Blended(double expected, double found) {
  if (found <= expected) return expected * (found + kFormulaWeight) / (expected + kFormulaWeight);
  return expected + (found - expected) * found / (found + kFormulaWeight);
}

std::string KeysInQuestion(const FilteredTable& rows, size_t ordinal) {
  return fmt::format("{}.{}{}", PrintName(rows.table->name),
                     PrintName(rows.table->columns[ordinal].name), rows.where);
}

// Whether values that each have a thousandth of the rows add up to a fiftieth of the column's
// values.
bool IsSkewed(const FilteredTable& rows, size_t ordinal) {
  constexpr uint64_t kRowsPerFrequent = 1024;
  constexpr uint64_t kFewestRepeats = 8;
  constexpr double kSkewedShare = 0.02;
  Measurements& measurements = MeasurementsOf(*rows.table);
  const std::string question =
      "rows with a frequent " + PrintName(rows.table->columns[ordinal].name);
  const std::optional<double> frequent = measurements.Ask(question, [&] {
    const KeyCounts& counts = measurements.sample()->KeysOf(ordinal, {});
    const uint64_t least = std::max(measurements.rows() / kRowsPerFrequent, kFewestRepeats);
    double total = 0;
    for (const int64_t key : counts.distinct())
      total += counts.CountOf(key) >= least ? counts.CountOf(key) : 0;
    return total;
  });
  const double values =
      RowsIn(*rows.table) - static_cast<double>(rows.table->statistics->columns[ordinal].nulls);
  return frequent.value_or(0) * WeightOf(*rows.table) > kSkewedShare * values;
}

}  // namespace

Lineage SampledEstimates::OfScan(const Scan& scan) {
  if (scan.columns.empty() || scan.table->statistics->measurements == nullptr) return {};
  const auto all = tables_.try_emplace(
      {scan.table.get(), ""}, FilteredTable{.table = scan.table, .rows = RowsIn(*scan.table)});
  return {.scans = {{scan.columns[0].id(), &all.first->second}}};
}

const SampledEstimates::Test* SampledEstimates::TestOf(const ScalarExpr& conjunct,
                                                       const Estimate& input,
                                                       const TableSchema& table) {
  auto known = tests_.find(conjunct);
  if (known == tests_.end()) {
    bool is_sampled = true;
    ScalarExpr expr = OverSample(Fold(conjunct), [&](const Column& column) {
      const size_t ordinal = input.Find(column.id())->ordinal;
      is_sampled = is_sampled && MeasurementsOf(table).Has(ordinal);
      return SampledColumn(table, ordinal);
    });
    known = tests_.try_emplace(conjunct).first;
    if (is_sampled) known->second.emplace(Test{PlanPrinter().Expr(expr), std::move(expr)});
  }
  return known->second ? &*known->second : nullptr;
}

// Null if it cannot be measured.
const FilteredTable* SampledEstimates::Filter(const FilteredTable& rows,
                                              std::span<const Test* const> tests) {
  const auto [step, is_new] = filtered_.try_emplace({&rows, {tests.begin(), tests.end()}}, nullptr);
  if (is_new) step->second = Measure(rows, tests);
  return step->second;
}

const FilteredTable* SampledEstimates::Measure(const FilteredTable& rows,
                                               std::span<const Test* const> tests) {
  if (filter_work_ > kMostFilterWork) return nullptr;
  FilteredTable fewer = rows;
  for (const Test* test : tests) fewer.tests.try_emplace(test->text, test->expr);
  fewer.where = " where " + Joined(std::views::keys(fewer.tests), ", ");
  filter_work_ += MeasurementsOf(*rows.table).rows() + kWorkPerByte * fewer.where.size();
  Measurements& measurements = MeasurementsOf(*rows.table);
  const std::optional<double> passing = measurements.Ask("rows" + fewer.where, [&] {
    return static_cast<double>(measurements.sample()->CountPassing(TestsOf(fewer)));
  });
  if (!passing) return nullptr;
  fewer.rows = *passing > 0 ? *passing * WeightOf(*rows.table) : RowsTooRareToSample(fewer);
  const std::pair key(rows.table.get(), fewer.where);
  return &tables_.try_emplace(key, std::move(fewer)).first->second;
}

double SampledEstimates::ApplyTests(std::vector<ScalarExpr>& conjuncts, const Estimate& input,
                                    Lineage& lineage) {
  if (lineage.scans.empty()) return 1;
  std::vector<std::optional<ColumnId>> scan_of(conjuncts.size());
  std::ranges::transform(conjuncts, scan_of.begin(),
                         [&](const ScalarExpr& conjunct) { return OnlyScanOf(conjunct, input); });
  std::vector<bool> is_applied(conjuncts.size());
  double selectivity = 1;
  for (Lineage::Source& source : lineage.scans) {
    std::vector<const Test*> tests;
    std::vector<size_t> places;
    for (size_t i = 0;
         i < conjuncts.size() && source.rows->tests.size() + tests.size() < kMostTests; ++i) {
      const Test* test = scan_of[i] == source.scan && !is_applied[i]
                             ? TestOf(conjuncts[i], input, *source.rows->table)
                             : nullptr;
      if (test == nullptr) continue;
      tests.push_back(test);
      places.push_back(i);
    }
    const FilteredTable* fewer = tests.empty() ? nullptr : Filter(*source.rows, tests);
    if (fewer == nullptr) continue;
    for (const size_t place : places) is_applied[place] = true;

    // The rows that pass may match more often than the others did, or less.
    const auto selectivity_of_groups = [&] {
      double product = 1;
      for (const Lineage::Key& key : lineage.keys)
        product *= key.scan == source.scan ? SelectivityOf(key.group, lineage) : 1;
      return product;
    };
    const double before = source.rows->rows * selectivity_of_groups();
    source.rows = fewer;
    if (before > 0) selectivity *= std::min(fewer->rows * selectivity_of_groups() / before, 1.0);
  }
  size_t place = 0;
  std::erase_if(conjuncts, [&](const ScalarExpr&) { return is_applied[place++]; });
  return selectivity;
}

std::optional<double> SampledEstimates::ApplyEquality(const ScalarExpr& conjunct,
                                                      const Estimate& input, Lineage& lineage) {
  if (!IsEquality(conjunct) || conjunct.arg(0).type().scale != conjunct.arg(1).type().scale)
    return std::nullopt;
  const std::array columns = {input.Find(conjunct.arg(0)), input.Find(conjunct.arg(1))};
  const auto is_sampled = [&](const ColumnEstimate* column) {
    return column != nullptr && lineage.RowsOf(*column) != nullptr;
  };
  if (!std::ranges::all_of(columns, is_sampled) || columns[0]->table == columns[1]->table)
    return std::nullopt;

  double before = 1;
  const auto group_of = [&](const ColumnEstimate& column) {
    for (const auto& [scan, ordinal, group] : lineage.keys) {
      if (scan != column.table || ordinal != column.ordinal) continue;
      before *= SelectivityOf(group, lineage);
      return group;
    }
    return lineage.keys
        .emplace_back(Lineage::Key{column.table, column.ordinal, lineage.keys.size()})
        .group;
  };
  const size_t kept = group_of(*columns[0]);
  const size_t merged = group_of(*columns[1]);
  if (kept == merged) return 1;
  for (Lineage::Key& key : lineage.keys) key.group = key.group == merged ? kept : key.group;
  return before > 0 ? std::min(SelectivityOf(kept, lineage) / before, 1.0) : 1;
}

double SampledEstimates::SelectivityOf(size_t group, const Lineage& lineage) {
  std::vector<Member> members;
  double combinations = 1;
  for (const Lineage::Key& key : lineage.keys) {
    if (key.group != group) continue;
    members.emplace_back(std::ranges::find(lineage.scans, key.scan, &Lineage::Source::scan)->rows,
                         key.ordinal);
    combinations *= members.back().first->rows;
  }
  // In an order that is the same for any order of the joins, with those that can be measured first.
  std::ranges::sort(members, {}, [](const Member& member) {
    const auto& [rows, ordinal] = member;
    return std::tuple<bool, std::string_view, size_t, std::string_view>(
        !HasUsefulKeys(*rows, ordinal), rows->table->name, ordinal, rows->where);
  });
  return SizeOf(members) / combinations;
}

double SampledEstimates::SizeOf(std::span<const Member> members) {
  std::vector<Member> key(members.begin(), members.end());
  if (const auto known = sizes_.find(key); known != sizes_.end()) return known->second;

  // The formula takes the last member's values as uniform. It also assumes that each value of the
  // column with fewer distinct values occurs in the other.
  const auto statistics_of = [](const Member& member) {
    return member.first->table->statistics->columns[member.second];
  };
  const auto& [last, ordinal] = members.back();
  const double null_share =
      static_cast<double>(statistics_of(members.back()).nulls) / RowsIn(*last->table);
  double size = CountValues(members.back()).value_or(last->rows * (1 - null_share));
  if (const auto others = members.first(members.size() - 1); !others.empty()) {
    const double fewest =
        std::ranges::min(others | std::views::transform([&](const Member& member) {
                           return statistics_of(member).distinct;
                         }));
    size *= SizeOf(others) / std::max({statistics_of(members.back()).distinct, fewest, 1.0});
  }

  if (members.size() == 1) return sizes_[std::move(key)] = size;
  const bool has_useful_keys = HasUsefulKeys(*last, ordinal);
  const bool reads_last_whole = !has_useful_keys && IsLastWorthReadingWhole(members);
  if (const std::optional<double> measured = has_useful_keys || reads_last_whole
                                                 ? MeasureSize(members, reads_last_whole)
                                                 : std::nullopt) {
    double per_match = 1;
    for (const Member& member : members.first(members.size() - (reads_last_whole ? 1 : 0)))
      per_match *= WeightOf(*member.first->table);
    // A member that has itself only a fraction of a row lowers the floor, whichever is applied
    // first. The floor ignores the formula's size, which a filter can raise by reordering members.
    double floor = kFewestRows;
    for (const Member& member : members) floor *= std::min(member.first->rows, 1.0);
    size = per_match == 1 ? std::max(*measured, floor)
                          : per_match * Blended(size / per_match, *measured / per_match);
  }
  return sizes_[std::move(key)] = size;
}

// Empty unless a filter may have changed the column's share of NULLs.
std::optional<double> SampledEstimates::CountValues(const Member& member) {
  const auto& [rows, ordinal] = member;
  const TableSchema& table = *rows->table;
  if (rows->tests.empty() || table.statistics->columns[ordinal].nulls == 0 ||
      !MeasurementsOf(table).Has(ordinal))
    return std::nullopt;
  ScalarExpr expr = MakeCondition(expr::IsNull{.negated = true},
                                  {MakeColumnRef(SampledColumn(table, ordinal))}, {});
  const Test present{PlanPrinter().Expr(expr), std::move(expr)};
  const FilteredTable* fewer = Measure(*rows, std::array{&present});
  if (fewer == nullptr) return std::nullopt;
  const auto nulls = static_cast<double>(table.statistics->columns[ordinal].nulls);
  return std::min({fewer->rows, rows->rows, RowsIn(table) - nulls});
}

// The last member is a key that the others refer to. If a few of its values have many of their
// rows, much depends on whether just those pass its filter, and its sample would miss them.
bool SampledEstimates::IsLastWorthReadingWhole(std::span<const Member> members) {
  constexpr double kMostRows = 1 << 22;
  const auto& [last, ordinal] = members.back();
  const auto others = members.first(members.size() - 1);
  const auto is_useful = [](const Member& other) {
    return HasUsefulKeys(*other.first, other.second);
  };
  const auto is_skewed = [](const Member& other) { return IsSkewed(*other.first, other.second); };
  return !last->tests.empty() && RowsIn(*last->table) <= kMostRows &&
         std::ranges::all_of(others, is_useful) && std::ranges::any_of(others, is_skewed);
}

std::optional<double> SampledEstimates::MeasureSize(std::span<const Member> members,
                                                    bool reads_last_whole) {
  uint64_t fewest_keys = UINT64_MAX;
  for (const auto& [rows, ordinal] : members)
    fewest_keys = std::min(fewest_keys, static_cast<uint64_t>(rows->rows / WeightOf(*rows->table)));
  keys_compared_ += fewest_keys * members.size();
  if (keys_compared_ > kMostKeysCompared) return std::nullopt;

  const std::string question = "matches of " + Joined(members, " with ", [](const Member& member) {
                                 return KeysInQuestion(*member.first, member.second);
                               });
  return MeasurementsOf(*members[0].first->table).Ask(question, [&]() -> std::optional<double> {
    struct Factor {
      const KeyCounts* counts;
      double weight;
      uint32_t repeat;  // How many earlier members are this same column.
    };
    std::vector<Factor> factors;
    for (size_t i = 0; i < members.size(); ++i) {
      const auto& [rows, ordinal] = members[i];
      RowSample* sample = MeasurementsOf(*rows->table).sample();
      if (sample == nullptr) return std::nullopt;
      const bool repeats =
          i > 0 && members[i - 1].first->table == rows->table && members[i - 1].second == ordinal;
      const bool is_whole = reads_last_whole && i + 1 == members.size();
      factors.push_back({&(is_whole ? sample->Whole() : *sample).KeysOf(ordinal, TestsOf(*rows)),
                         is_whole ? 1 : WeightOf(*rows->table),
                         repeats ? factors.back().repeat + 1 : 0});
    }
    const auto count_keys = [](const Factor& factor) { return factor.counts->distinct().size(); };
    double size = 0;
    for (const int64_t key : std::ranges::min(factors, {}, count_keys).counts->distinct()) {
      double product = 1;
      for (const auto& [counts, weight, repeat] : factors) {
        // In a self-join each sampled row meets itself, which says nothing of other rows.
        const uint32_t count = counts->CountOf(key);
        const uint32_t itself = std::min(count, repeat);
        product *= (count - itself) * weight + itself;
      }
      size += product;
    }
    return size;
  });
}

std::optional<double> SampledEstimates::DistinctOf(const ColumnEstimate& column,
                                                   const Lineage& lineage) {
  const FilteredTable* rows = lineage.RowsOf(column);
  const auto reads_column = [&](const ScalarExpr& test) {
    return AnyColumn(
        test, [&](const Column& read) { return static_cast<size_t>(read.id()) == column.ordinal; });
  };
  if (rows == nullptr || WeightOf(*rows->table) > 1 ||
      std::ranges::none_of(std::views::values(rows->tests), reads_column))
    return std::nullopt;
  Measurements& measurements = MeasurementsOf(*rows->table);
  return measurements.Ask("values of " + KeysInQuestion(*rows, column.ordinal), [&] {
    return static_cast<double>(
        measurements.sample()->KeysOf(column.ordinal, TestsOf(*rows)).distinct().size());
  });
}

}  // namespace qe
