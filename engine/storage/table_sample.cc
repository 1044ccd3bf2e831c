#include "engine/storage/table_sample.h"

#include <algorithm>
#include <set>

#include "engine/base/hash.h"
#include "engine/base/watch.h"
#include "engine/storage/stored_reader.h"

namespace qe {

// Each stretch is cut into equal cells, and a hash picks some rows of each. With one row to a cell,
// neighbours would never be picked together, and a self-join would find none of their matches.
const std::vector<TableSample::Picks>& TableSample::picks() const {
  if (!picks_.empty()) return picks_;
  std::vector<Picks> picks;
  for (size_t split = 0; is_whole() && split < source_->splits(); ++split) picks.push_back({split});
  const SampleShape shape = source_->sample_shape();
  const uint64_t stride = table_rows() / shape.stretches;
  const uint64_t length = std::min(stride, shape.stretch_rows);
  constexpr uint64_t kRowsPerCell = 16;
  const uint64_t cells = kSampledRows / shape.stretches / kRowsPerCell;
  std::set<uint64_t> rows;
  for (uint64_t draw = 0; !is_whole() && rows.size() < kSampledRows; ++draw) {
    const uint64_t cell = rows.size() / kRowsPerCell;
    const uint64_t stretch = cell / cells * stride + (stride - length) / 2;
    const uint64_t begin = cell % cells * length / cells;
    const uint64_t end = (cell % cells + 1) * length / cells;
    rows.insert(stretch + begin + HashCombine(table_rows(), draw) % (end - begin));
  }
  size_t split = 0;
  uint64_t split_begin = 0;
  for (const uint64_t row : rows) {
    while (row >= split_begin + source_->RowsIn(split)) split_begin += source_->RowsIn(split++);
    if (picks.empty() || picks.back().split != split) picks.push_back({split});
    picks.back().rows.push_back(row - split_begin);
  }
  return picks_ = std::move(picks);
}

// Whether the split has only a small part of the column's range, as in a file sorted by it.
bool TableSample::IsClustered(size_t split, size_t column) const {
  const ColumnStatistics& whole = schema_->statistics->columns[column];
  const ColumnBounds own = source_->BoundsOf(split, column);
  if (own.min.is_null() || whole.distinct <= 1) return false;
  if (!IsHeldAsInteger(schema_->columns[column].type)) return own.min == own.max;
  const auto width = [](Int128 min, Int128 max) {
    return static_cast<double>(max) - static_cast<double>(min);
  };
  return 4 * width(own.min.integer(), own.max.integer()) < width(whole.range.min, whole.range.max);
}

bool TableSample::Has(size_t column) const {
  constexpr uint64_t kMostTextBytes = 32 << 20;
  constexpr uint64_t kAffordableBytes = 2 << 20;
  constexpr uint64_t kSmallColumnBytes = 4 << 20;
  constexpr uint64_t kAffordableShare = 32;
  constexpr size_t kEnoughStretches = 64;
  // A sample would decode every field of a nested column, though a query may read only one.
  if (source_->RefusalOf(column) || IsNested(schema_->columns[column].type)) return false;
  const Range range = schema_->statistics->columns[column].range;
  if (IsHeldAsBytes(schema_->columns[column].type) && range != RangeOf(kVarchar) &&
      range.max * rows() > kMostTextBytes)
    return false;

  const std::lock_guard lock(mutex_);
  const SampleShape shape = source_->sample_shape();
  const bool has_wide_gaps =
      shape.stretches < kEnoughStretches && table_rows() / shape.stretches > shape.stretch_rows;
  uint64_t bytes = 0;
  size_t clustered = 0;
  for (const Picks& some : picks()) {
    bytes += source_->BytesIn(some.split, column);
    if (has_wide_gaps && IsClustered(some.split, column)) ++clustered;
  }
  if (2 * clustered > picks().size()) return false;
  if (bytes <= kAffordableBytes) return true;
  uint64_t all_bytes = 0;
  for (size_t split = 0; split < source_->splits(); ++split)
    all_bytes += source_->BytesIn(split, column);
  return all_bytes <= kSmallColumnBytes || bytes * kAffordableShare <= all_bytes;
}

void TableSample::Load(const std::vector<size_t>& columns) const {
  constexpr uint64_t kBatchRows = 2048;
  std::vector<FlatColumn> values;
  values.reserve(columns.size());
  for (const size_t column : columns)
    values.emplace_back(RepresentationOf(schema_->columns[column].type));
  Arena arena;
  for (const auto& [split, rows] : picks()) {
    Checkpoint();
    const std::unique_ptr<SplitReader> reader = source_->Open(split, columns);
    for (auto first = rows.begin(); first != rows.end();) {
      const Arena::Scope scope(arena);
      const auto last = std::lower_bound(first, rows.end(), *first + kBatchRows);
      const size_t count = last - first;
      auto* offsets = arena.Allocate<uint32_t>(count);
      std::transform(first, last, offsets, [&](uint64_t row) { return row - *first; });
      reader->MoveTo(*first, offsets[count - 1] + 1);
      for (size_t i = 0; i < columns.size(); ++i) {
        const ColumnValues read =
            reader->Values(columns[i], values[i].representation(), {offsets, count}, arena);
        values[i].Append(read.values, read.nulls, count);
      }
      first = last;
    }
  }
  for (size_t i = 0; i < columns.size(); ++i)
    loaded_[columns[i]] = std::make_shared<const StoredColumn>(std::move(values[i]));
}

std::unique_ptr<SplitReader> TableSample::Open(size_t split,
                                               std::span<const size_t> columns) const {
  if (is_whole()) return source_->Open(split, columns);
  const std::lock_guard lock(mutex_);
  std::vector<size_t> missing(columns.begin(), columns.end());
  std::erase_if(missing, [&](size_t column) { return loaded_.contains(column); });
  if (!missing.empty()) Load(missing);
  std::vector<std::shared_ptr<const StoredColumn>> stored(schema_->columns.size());
  for (const size_t column : columns) stored[column] = loaded_.at(column);
  return ReaderOf(std::move(stored));
}

}  // namespace qe
