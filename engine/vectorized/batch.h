// A batch is the run of rows that one operator pushes to the next.
//
// A pipeline cuts its source into morsels, each of which one thread takes, and cuts a morsel into
// batches (settings.h has the sizes). A Vector is one column of a batch, and a Selection lists some
// of its rows by position. Batches are lazy: most are views of another batch, and a column is
// decoded only when something reads it, and only at the rows that have survived until then. For
// `SELECT name FROM t WHERE a + b > 10`:
//
//   the scan's batch   2048 rows   The filter calls Get for a and b, and three rows pass.
//   a SelectedBatch       3 rows   Get for name asks the scan's batch for just those three.
//
// A batch lives on the stack of the operator that pushes it, and owns no data. Its vectors point
// into a table, into rows that an operator holds, or into the thread's arena, whose memory is
// reused for the next batch. So a Consumer must copy whatever it keeps after it returns.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/plan/model/column.h"
#include "engine/storage/page.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

// One thread's work on one morsel.
struct Task {
  size_t morsel;  // Morsels are numbered in the order of their rows.
  size_t worker;
  Arena& arena;
};

// A column whose rows repeat a few values.
struct Coded {
  Vector entries;
  size_t size;
  const uint32_t* codes;  // Each row's entry.
};

class Batch {
 public:
  Batch(const Task& task, size_t rows) : task_(task), rows_(rows) {}
  virtual ~Batch() = default;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  const Task& task() const { return task_; }
  Arena& arena() const { return task_.arena; }
  size_t rows() const { return rows_; }

  // Returns the column at all rows, and caches it in the arena. So it must not be called in an
  // arena scope that ends before the batch does.
  Vector Get(ColumnId column);
  // Returns the column at the selected rows. Unlike Get, this caches nothing, so it is safe in an
  // arena scope that ends before the batch does.
  Vector Gather(ColumnId column, Selection selection) const;
  // Empty unless the column has a dictionary of at most `max_size` entries.
  virtual std::optional<Coded> Codes(ColumnId /*column*/, Selection /*selection*/,
                                     size_t /*max_size*/) const {
    return std::nullopt;
  }

 protected:
  virtual Vector Load(ColumnId column, Selection selection) const = 0;
  void Remember(ColumnId column, const Vector& vector);

 private:
  struct Loaded {
    ColumnId column;
    Vector vector;
  };

  const Vector* Remembered(ColumnId column) const;

  const Task& task_;
  size_t rows_;
  std::span<Loaded> loaded_;  // Its capacity is the next power of two, from 4.
  ColumnId highest_loaded_{};
};

// Takes a batch of at least one row, and returns whether it wants the rest of that morsel. It is
// called on many threads at once.
using Consumer = absl::FunctionRef<bool(Batch&)>;

class SelectedBatch final : public Batch {
 public:
  SelectedBatch(const Batch& input, Selection selection)
      : Batch(input.task(), selection.count), input_(input), selection_(selection) {}

  std::optional<Coded> Codes(ColumnId column, Selection selection, size_t max_size) const override;

 private:
  Vector Load(ColumnId column, Selection selection) const override;

  const Batch& input_;
  Selection selection_;
};

struct Renamed {
  ColumnId output;
  ColumnId input;
  // The output's, which may differ: a DECIMAL's range decides its width.
  Representation representation;
};

// A batch under new column ids. Columns that are only passed on stay lazy, and the caller adds
// computed ones with Remember.
class RenamedBatch final : public Batch {
 public:
  RenamedBatch(const Batch& input, std::span<const Renamed> renamed)
      : Batch(input.task(), input.rows()), input_(input), renamed_(renamed) {}

  using Batch::Remember;
  std::optional<Coded> Codes(ColumnId column, Selection selection, size_t max_size) const override;

 private:
  Vector Load(ColumnId column, Selection selection) const override;

  const Batch& input_;
  std::span<const Renamed> renamed_;
};

// Rows that an operator holds, and which column each of their arrays is.
struct HeldRows {
  std::vector<Column> columns;
  ColumnarBatch data;  // One array for each of `columns`, and perhaps more after those.
};

// The same for rows in pages, which need not be in memory.
struct PagedRows {
  std::vector<Column> columns;
  Pages pages;
};

// Points at either of those two, or at one page of the second.
struct HeldView {
  std::span<const Column> columns;
  const ColumnarBatch& data;

  HeldView(std::span<const Column> columns, const ColumnarBatch& data)
      : columns(columns), data(data) {}
  HeldView(const HeldRows& held) : HeldView(held.columns, held.data) {}  // NOLINT(*-explicit-*)
  const FlatColumn* Find(ColumnId column) const;
};

// Rows begin + rows[i] of some arrays, whichever columns those are.
struct ArrayRows {
  const ColumnarBatch& data;
  size_t begin;
  Selection rows;

  size_t size() const { return rows.count; }
  Vector Get(size_t array, Arena& arena) const;
  std::span<Vector> GetAll(Arena& arena) const;
};

// Like a Consumer, for rows that are no operator's output yet.
using ArrayConsumer = absl::FunctionRef<bool(const Task& task, const ArrayRows& rows)>;

// Rows that were partitioned have one more column, for their place in the order that they had. It
// is their last array. See held/partitions.h.
inline constexpr ColumnId kPosition{UINT32_MAX};

// Rows begin + selection[i] of `held`.
class HeldBatch final : public Batch {
 public:
  HeldBatch(const Task& task, HeldView held, size_t begin, Selection selection)
      : Batch(task, selection.count), held_(held), begin_(begin), selection_(selection) {}
  HeldBatch(const Task& task, std::span<const Column> columns, const ArrayRows& rows)
      : HeldBatch(task, {columns, rows.data}, rows.begin, rows.rows) {}

  // A small table that a join repeats is its own dictionary.
  std::optional<Coded> Codes(ColumnId column, Selection selection, size_t max_size) const override;

 private:
  Vector Load(ColumnId column, Selection selection) const override;

  HeldView held_;
  size_t begin_;
  Selection selection_;
};

// Pushes the rows that come before `error`, and then raises it, unless `emit` has had enough.
// Where batches end therefore never decides whether a LIMIT meets an error.
bool EmitThenRaise(Batch& input, Selection rows, const RowError* error, Consumer emit);

}  // namespace qe::vectorized
