// Estimates of rows and work. They choose among equivalent plans, and never prove anything.
//
// This class holds the formulas that both models share; docs/internals/costs.md lists them all.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/optimizer/options.h"
#include "engine/plan/model/subplan.h"

namespace qe {

struct ColumnEstimate {
  ColumnId id;
  double distinct = 0;
  double null_fraction = 0;
  double min = 0;  // Only for a column that is held as integers.
  double max = 0;
  // The Scan that the column comes from, identified by its first column, and that Scan's rows. Both
  // are 0 for a computed column.
  ColumnId table{};
  double table_rows = 0;
  size_t ordinal = 0;  // Its place in that table.
};

struct FilteredTable;

// How an operator's rows come from sampled tables, as far as that is by filters and joins alone.
// See sampled_estimates.h.
struct Lineage {
  struct Source {
    ColumnId scan;
    const FilteredTable* rows;
  };
  // A column that a join has made equal to the others of its group.
  struct Key {
    ColumnId scan;
    size_t ordinal;
    size_t group;  // Below the number of keys.
  };

  std::vector<Source> scans;
  std::vector<Key> keys;

  // Null unless the column comes from one of the scans.
  const FilteredTable* RowsOf(const ColumnEstimate& column) const;
};

// Counts the parts of a plan whose cost grows without bound if an estimate is too low.
struct Hazards {
  size_t correlated_subplans = 0;
  size_t joins_without_keys = 0;
  // IN subqueries with large results. Those must fit in memory, while a join's rows can spill.
  size_t large_subplans = 0;

  Hazards& operator+=(const Hazards& other);
};

// Every figure is finite, and not negative.
struct Estimate {
  double rows = 0;
  double cost = 0;                      // Includes the inputs' cost.
  std::vector<ColumnEstimate> columns;  // Sorted by id.
  Hazards hazards;                      // Includes the inputs' hazards.
  Lineage lineage;

  // Null unless `expr` is a bare reference to one of the columns.
  const ColumnEstimate* Find(const ScalarExpr& expr) const;
  const ColumnEstimate* Find(ColumnId id) const;
  // The cross product's rows and columns, at the cost of the two inputs.
  static Estimate OfPairs(const Estimate& left, const Estimate& right);
};

using Estimates = std::map<const Operator*, Estimate>;

class CostModel {
 public:
  virtual ~CostModel() = default;

  Estimate EstimateNode(const Operator& op, std::span<const Estimate* const> inputs) const;
  // Adds an entry for every operator in the plan, and returns the root's.
  const Estimate& EstimateTree(const Operator& root, Estimates& estimates) const;
  // Returns the root's estimate. The model caches it, and those of the operators below.
  const Estimate& EstimateRoot(const OperatorPtr& root) const;

  // Whether to run the plan estimated as `a` rather than the equivalent one estimated as `b`.
  virtual bool Prefers(const Estimate& a, const Estimate& b) const { return a.cost < b.cost; }

  // The fraction of `input`'s rows on which all the conjuncts are TRUE.
  virtual double Selectivity(std::span<const ScalarExpr> conjuncts, const Estimate& input) const;

 protected:
  struct JoinEstimate {
    double rows;  // The rows that it would give as an inner join.
    double work;
    // Whether `rows` is good enough to cap a semi join's, and to tell an outer join's NULLs.
    bool trusts_rows = false;
  };

  // Combines what LeafSelectivity says of the leaves under AND, OR, NOT and IN.
  double TreeSelectivity(const ScalarExpr& condition, const Estimate& input) const;

  virtual double LeafSelectivity(const ScalarExpr& condition, const Estimate& input) const = 0;
  virtual ColumnEstimate ScanColumn(const TableStatistics& table, size_t ordinal) const = 0;
  virtual JoinEstimate EstimateJoin(const Operator& join, const Estimate& left,
                                    const Estimate& right, const Estimate& pairs) const = 0;
  // The work for each input row of a Filter or a Project.
  virtual double RowWork(const Operator& op) const = 0;
  virtual Lineage LineageOf(const Scan& /*scan*/) const { return {}; }
  // How many groups the keys could make, if there were rows enough.
  virtual double Combinations(std::span<const ScalarExpr> keys, const Estimate& input) const;
  virtual double GroupingWork(std::span<const ScalarExpr> /*keys*/, double rows,
                              double groups) const {
    return rows + groups;
  }
  // Narrows the result of a Filter or an inner join to what its conjuncts let through.
  virtual void Narrow(std::span<const ScalarExpr> /*conjuncts*/, Estimate& /*result*/) const {}
  // Whether a column's distinct count shrinks with the rows.
  virtual bool ClampsDistinct() const = 0;
  // What a subplan with that estimate adds to an owner that asks it about `rows` rows.
  virtual double SubplanWork(const Subplan& subplan, const Estimate& estimate,
                             double rows) const = 0;

 private:
  Estimate EstimateAnyJoin(const Operator& op, const Estimate& left, const Estimate& right) const;
  Estimate EstimateRef(const Ref& ref) const;
  Estimate EstimateLateral(const Lateral& lateral, const Estimate& input) const;
  Hazards HazardsOf(const Operator& op, std::span<const Estimate* const> inputs) const;
  double SubplansWork(const Operator& op, std::span<const Estimate* const> inputs) const;

  mutable std::map<OperatorPtr, Estimate> root_estimates_;  // A cache.
};

// The fixed selectivities: 0.1 for = and IS NULL, 0.9 for their opposites, and a third otherwise.
double FixedSelectivity(const ScalarExpr& condition);

// The basic model estimates from row counts alone.
std::unique_ptr<CostModel> MakeBasicCostModel();
enum class Sampling : uint8_t { kOff, kOn };
// The stats model also uses distinct counts, ranges, NULL counts and samples, and prices a join's
// build side.
std::unique_ptr<CostModel> MakeStatsCostModel(Sampling sampling = Sampling::kOn);
std::unique_ptr<CostModel> MakeCostModel(CostModelKind kind, Sampling sampling);

}  // namespace qe
