// The rows that an operator pushes to the next. Batches are lazy: a column is decoded only when
// something reads it, and only at the rows that have survived until then.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"

#include "engine/plan/model/column.h"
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

  // Remembers the vector, so it must not be called in an arena scope younger than the batch.
  Vector Get(ColumnId column);
  // Remembers nothing, so it may be.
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
  Representation representation;  // Of the output: its range may give a DECIMAL another width.
};

// Columns that are only passed on stay lazy. Computed ones are remembered.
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
  ColumnarBatch data;  // May have more arrays, after those.

  const FlatColumn* Find(ColumnId column) const;
};

// Rows begin + selection[i] of `held`.
class HeldBatch final : public Batch {
 public:
  HeldBatch(const Task& task, const HeldRows& held, size_t begin, Selection selection)
      : Batch(task, selection.count), held_(held), begin_(begin), selection_(selection) {}

  // A small table that a join repeats is its own dictionary.
  std::optional<Coded> Codes(ColumnId column, Selection selection, size_t max_size) const override;

 private:
  Vector Load(ColumnId column, Selection selection) const override;

  const HeldRows& held_;
  size_t begin_;
  Selection selection_;
};

// Pushes the rows that come before `error`, and then raises it, unless `emit` has had enough.
// Where batches end therefore never decides whether a LIMIT meets an error.
bool EmitThenRaise(Batch& input, Selection rows, const RowError* error, Consumer emit);

}  // namespace qe::vectorized
