// Selectivities that are measured on samples, so that skew and correlation need no model.
//
// A table's conjuncts are tried on its sample all together. A join is measured on its keys: if
// `posts.owner = users.id AND badges.user = users.id`, those three columns are one group, whose
// size is the sum over each value of the product of its three counts. A frequent value thus weighs
// in as it does in the join, and only if its rows pass their tables' filters. Different groups
// are taken to be independent.
//
// An estimate's Lineage says which conjuncts and groups it has been through. A selectivity is the
// ratio of what is measured with the new conjunct to what was measured without it. So a join gets
// the same estimate in any order, and an equality that follows from others keeps every row.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/catalog/schema.h"
#include "engine/optimizer/cost/cost_model.h"
#include "engine/plan/model/operator.h"
#include "engine/plan/model/scalar_expr.h"

namespace qe {

// The rows of a table that pass some conjuncts.
struct FilteredTable {
  TableSchemaPtr table;
  std::map<std::string, ScalarExpr> tests;  // Over the sample's columns, by their text.
  std::string where;                        // Those texts, for a question. Empty without tests.
  double rows;
};

// The lineages that it makes point into it.
class SampledEstimates {
 public:
  Lineage OfScan(const Scan& scan);

  // Takes out of `conjuncts` those that test one sampled table, and returns their selectivity.
  double ApplyTests(std::vector<ScalarExpr>& conjuncts, const Estimate& input, Lineage& lineage);
  // Empty unless `conjunct` equates the columns of two sampled tables.
  std::optional<double> ApplyEquality(const ScalarExpr& conjunct, const Estimate& input,
                                      Lineage& lineage);
  // How many values of the column pass, if its table's conjuncts read it and the sample can tell.
  static std::optional<double> DistinctOf(const ColumnEstimate& column, const Lineage& lineage);

 private:
  struct Test {
    std::string text;
    ScalarExpr expr;
  };
  // One column of a group.
  using Member = std::pair<const FilteredTable*, size_t>;

  // Null if the sample lacks one of its columns.
  const Test* TestOf(const ScalarExpr& conjunct, const Estimate& input, const TableSchema& table);
  const FilteredTable* Filter(const FilteredTable& rows, std::span<const Test* const> tests);
  // The same, without remembering the tests by their addresses.
  const FilteredTable* Measure(const FilteredTable& rows, std::span<const Test* const> tests);
  // The share of the combinations of its tables' rows in which the group's columns are equal.
  double SelectivityOf(size_t group, const Lineage& lineage);
  double SizeOf(std::span<const Member> members);
  std::optional<double> CountValues(const Member& member);
  static bool IsLastWorthReadingWhole(std::span<const Member> members);
  std::optional<double> MeasureSize(std::span<const Member> members, bool reads_last_whole);

  absl::node_hash_map<ScalarExpr, std::optional<Test>> tests_;
  absl::node_hash_map<std::pair<const TableSchema*, std::string>, FilteredTable> tables_;
  absl::flat_hash_map<std::pair<const FilteredTable*, std::vector<const Test*>>,
                      const FilteredTable*>
      filtered_;
  absl::flat_hash_map<std::vector<Member>, double> sizes_;
  uint64_t keys_compared_ = 0;
  uint64_t filter_work_ = 0;
};

}  // namespace qe
