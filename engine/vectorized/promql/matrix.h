// An instant vector at all the steps of a grid. A row holds one series' cells for a run of steps,
// so labels are matched and grouped once for a row, and kernels run along it.
//
// A row covers only the steps at which its series is alive, and a series that pauses for long has
// several rows. So time and memory follow the samples, and not the series times the steps:
//
//   step           0  1  2  3  4  ...  900  901  902
//   up{pod="a"}   [1  1  _  1]
//   up{pod="b"}            [1  1]     [  1    0    1]
//
// The order of the rows counts only if there is one step. Then it is the oracle's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/base/buffer.h"
#include "engine/base/source.h"
#include "engine/functions/promql/site.h"
#include "engine/plan/promql/time_grid.h"

namespace qe::promql::matrices {

struct StepRange {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool Contains(size_t step) const { return step >= begin && step < end; }
  StepRange Within(StepRange other) const {
    const size_t first = std::max(begin, other.begin);
    return {first, std::max(first, std::min(end, other.end))};
  }
  bool operator==(const StepRange&) const = default;
};

// A cell without a sample holds the staleness marker, so a selector just copies one that it finds.
struct SeriesRow {
  Labels labels;
  StepRange steps;
  double* cells;

  std::span<double> all() const { return {cells, steps.size()}; }
  // These two take a step of this row.
  double* From(size_t step) const { return cells + (step - steps.begin); }
  double& operator[](size_t step) const { return *From(step); }
  // These two take any step.
  double At(size_t step) const { return steps.Contains(step) ? (*this)[step] : NoSample(); }
  bool Has(size_t step) const { return IsPresent(At(step)); }
};

using RowList = std::vector<const SeriesRow*>;

// Rows that share a key and, between them, cover all of `steps`.
struct RowGroup {
  Labels key;
  StepRange steps;
  RowList members;
};

// Splits a key's rows wherever a step has none. The groups are in the order of their steps, and
// their members stay in order.
void AppendGroups(const Labels& key, RowList rows, std::vector<RowGroup>& groups);

// Between operators, no row is empty, and no two with the same labels have a sample at one step.
class Matrix {
 public:
  // A limit error points at `span`.
  explicit Matrix(Span span) : span_(span) {}

  // The cells are not initialized.
  double* Allocate(size_t cells);
  // The same for the steps of each group.
  std::vector<double*> AllocateFor(std::span<const RowGroup> groups);
  // Adds a row without samples. The result is valid until the next row is added.
  const SeriesRow& AddRow(Labels labels, StepRange steps);

  struct Point {
    size_t step;
    double value;
  };
  // Adds a series whose steps rise. It gets a new row after each gap of more than `slack` steps.
  void AddPoints(const Labels& labels, std::span<const Point> points, size_t slack);

  // Keeps the other matrix's cells alive, for rows that come from it.
  void Retain(Matrix other);

  // Rows with the same labels get the order of their first steps.
  void SortByLabels();
  void DropEmptyRows();
  // Returns whether there were any.
  bool DropHistograms();
  // Drops empty rows. Throws if two rows with the same labels have a sample at the same step.
  void Normalize(Span span);

  // Sorts the rows, and returns the groups in the order of their keys.
  std::vector<RowGroup> Grouped(absl::FunctionRef<Labels(const Labels&)> key_of);
  std::vector<RowGroup> Grouped(const LabelGrouping& grouping);
  // Sorts the rows, and returns those of each series.
  std::vector<std::span<const SeriesRow>> BySeries();
  RowList All() const;

  std::vector<SeriesRow> rows;
  // If false, no cell is a histogram, and the kernels for floats need not look for one.
  bool may_have_histograms = false;

 private:
  Span span_;
  size_t allocated_cells_ = 0;
  std::span<double> unused_;  // Of the last block, which small rows share.
  std::vector<Buffer> storage_;
};

// The samples of one series' rows. The result does not keep their histograms alive.
TimeSeries SeriesOf(std::span<const SeriesRow> rows, const TimeGrid& grid);

}  // namespace qe::promql::matrices
