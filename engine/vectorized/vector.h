// One column of one batch. A vector only points at memory: a table's, or its task's arena's.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/arena.h"
#include "engine/functions/fault.h"
#include "engine/storage/flat_column.h"
#include "engine/storage/selection.h"

namespace qe::vectorized {

// Why a row has no value. Kernels record these, and never throw; an operator raises the first
// one that nothing masked.
struct RowError {
  Fault fault;
  DataType type;
  Span span;
  StringRef text;
  const Error* of_subplan = nullptr;  // If set, a subplan's error replaces the fields above.

  [[noreturn]] void Raise() const {
    throw of_subplan != nullptr ? *of_subplan : FaultError(fault, type, text.view(), span);
  }
};

struct Vector {
  Representation representation;
  const void* values = nullptr;  // Under a NULL stands some harmless value.
  // Each of these is null if no row is marked. A row with an error is marked NULL too, so that a
  // kernel has one mask to respect.
  const uint8_t* nulls = nullptr;
  const RowError* const* errors = nullptr;
  bool constant = false;  // One value, not NULL, stands for every row.

  template <typename T>
  const T* as() const {
    return static_cast<const T*>(values);
  }
  bool IsNull(size_t row) const { return nulls != nullptr && nulls[row] != 0; }
  const RowError* ErrorAt(size_t row) const { return errors == nullptr ? nullptr : errors[row]; }
  Value At(size_t row) const;
};

// For a join, sort or grouping that would pass kMaxHeldRows.
[[noreturn]] void FailHoldingTooManyRows();

// `column` from row `begin` on.
Vector ViewOf(const FlatColumn& column, size_t begin = 0);
std::vector<Vector> ViewsOf(std::span<const FlatColumn> columns, size_t begin = 0);

// Views of vectors from row `begin` on. The vectors must have no errors, and must not be constant.
Vector Sliced(const Vector& vector, size_t begin);
std::span<const Vector> Sliced(std::span<const Vector> vectors, size_t begin, Arena& arena);

using qe::Gathered;
Vector Gathered(const Vector& vector, Selection selection, Arena& arena);

// The rows that `inner` picks out of those that `outer` picked.
Selection Composed(Selection outer, Selection inner, Arena& arena);

// Returns a vector with a value for each row, even if `vector` is constant.
Vector Flattened(const Vector& vector, size_t rows, Arena& arena);
// Converts between the two widths of a DECIMAL. The values must fit.
Vector Converted(const Vector& vector, Representation to, size_t rows, Arena& arena);
// Makes -0.0 into 0.0, and all NaNs the same. Equal values form one group, whose key must not
// depend on which came first.
Vector Canonical(Vector vector, size_t rows, Arena& arena);

// Marks in `result` the rows where `operand` is NULL or has failed. Errors already there stay.
void InheritMarks(const Vector& operand, size_t rows, Arena& arena, Vector& result);

// These take masks with a byte for each row, which is 0 or 1.
size_t CountMarked(const uint8_t* mask, size_t rows);
Selection SelectMarked(const uint8_t* mask, size_t rows, Arena& arena);
// The rows that are not NULL.
Selection SelectPresent(const Vector& vector, size_t rows, Arena& arena);

// Returns the least and the greatest value. If there are none, the least is above the greatest.
std::pair<int64_t, int64_t> Extremes(std::span<const int64_t> values);

// The earliest row at which any of some vectors failed.
class FirstError {
 public:
  explicit FirstError(size_t rows) : row_(rows) {}

  void Note(const Vector& vector);
  // How many rows come before it: all, if there is none.
  size_t rows_before() const { return row_; }
  const RowError* error() const { return error_; }

 private:
  size_t row_;
  const RowError* error_ = nullptr;
};

}  // namespace qe::vectorized
