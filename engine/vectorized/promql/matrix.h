// An instant vector at all the steps of a grid: a row of cells for each series. Labels are matched
// and grouped once for a row, and kernels run along it.
//
// The order of the rows counts only if there is one step. Then it is the oracle's.
#pragma once

#include <span>
#include <vector>

#include "engine/base/buffer.h"
#include "engine/base/source.h"
#include "engine/types/sample.h"

namespace qe::promql::matrices {

// A cell without a sample holds the staleness marker, so a selector just copies one that it finds.
inline bool IsPresent(double cell) { return !IsStale(cell); }
inline double NoSample() { return StaleMarker(); }

struct SeriesRow {
  Labels labels;
  double* cells;
};

// The rows that share a key.
struct RowGroup {
  Labels key;
  std::vector<const SeriesRow*> members;
};

// A byte for each step, which is 1 where one of some rows has a sample.
using Presence = std::vector<uint8_t>;

// Between operators, no row is empty and no two have the same labels.
class Matrix {
 public:
  // Errors point at `span`.
  Matrix(size_t steps, Span span) : steps_(steps), span_(span) {}

  size_t steps() const { return steps_; }
  std::span<double> CellsOf(const SeriesRow& row) const { return {row.cells, steps_}; }

  // The cells of `count` rows, one after another and not initialized.
  double* Allocate(size_t count);
  // A row without samples.
  double* AddRow(Labels labels);
  // Keeps the other matrix's cells alive, for rows that come from it.
  void Retain(Matrix other);

  void SortByLabels();
  void DropEmptyRows();
  // Drops empty rows, and merges those with the same labels. Throws if two such rows have a sample
  // at the same step.
  void Normalize(Span span);

  // Sorts the rows, and returns the groups in the order of their keys.
  std::vector<RowGroup> Grouped(absl::FunctionRef<Labels(const Labels&)> key_of);
  std::vector<RowGroup> Grouped(const LabelGrouping& grouping);
  Presence PresenceOf(std::span<const SeriesRow* const> some) const;
  Presence PresenceOfAll() const;

  std::vector<SeriesRow> rows;

 private:
  size_t steps_;
  Span span_;
  size_t allocated_rows_ = 0;
  std::vector<Buffer> storage_;
};

}  // namespace qe::promql::matrices
