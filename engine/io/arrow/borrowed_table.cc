#include "engine/io/arrow/borrowed_table.h"

#include <algorithm>
#include <utility>

#include "engine/io/arrow/borrowed_column.h"
#include "engine/io/arrow/import.h"
#include "engine/io/arrow/stream_reader.h"
#include "engine/storage/stored_reader.h"

namespace qe {
namespace {

// Consecutive rows of one batch.
struct BatchPart {
  ArrowBatchPtr batch;
  int64_t begin;
  int64_t count;
  uint64_t rows_before;  // In the whole table.
};

// Each column is either borrowed or copied.
struct ArrowSplit {
  std::vector<BatchPart> parts;  // Several only if all are small, and then no column is borrowed.
  size_t rows = 0;
  std::vector<std::optional<BorrowedColumn>> borrowed;
  std::vector<std::shared_ptr<const StoredColumn>> copied;
  std::vector<ColumnSummary> summaries;
};

std::vector<ArrowSplit> SplitsOf(ArrowStreamReader& reader) {
  constexpr int64_t kFewestOwnRows = 2048;
  std::vector<ArrowSplit> splits;
  uint64_t rows = 0;
  while (const ArrowBatchPtr batch = reader.Next()) {
    for (int64_t begin = 0; begin < batch->length;) {
      const int64_t count = std::min<int64_t>(batch->length - begin, kArrowSegmentRows);
      const bool joins_last = count < kFewestOwnRows && !splits.empty() &&
                              splits.back().parts[0].count < kFewestOwnRows &&
                              splits.back().rows < kArrowSegmentRows;
      if (!joins_last) splits.emplace_back();
      splits.back().parts.push_back({batch, begin, count, rows});
      splits.back().rows += count;
      rows += count;
      begin += count;
    }
  }
  return splits;
}

class ArrowSplitReader final : public SplitReader {
 public:
  explicit ArrowSplitReader(const ArrowSplit& split)
      : split_(split), copies_(ReaderOf(split.copied)) {}

  void MoveTo(size_t begin, size_t count) override {
    begin_ = begin;
    copies_->MoveTo(begin, count);
  }

  ColumnValues Values(size_t column, Representation as, Selection rows, Arena& arena) override {
    if (const auto& borrowed = split_.borrowed[column])
      return borrowed->Read(as, begin_, rows, arena);
    return copies_->Values(column, as, rows, arena);
  }

  std::optional<DictionaryCodes> Codes(size_t column, Selection rows, size_t max_entries,
                                       Arena& arena) override {
    return split_.borrowed[column] ? std::nullopt
                                   : copies_->Codes(column, rows, max_entries, arena);
  }

  std::optional<NarrowIntegers> Narrow(size_t column) override {
    return split_.borrowed[column] ? std::nullopt : copies_->Narrow(column);
  }

 private:
  const ArrowSplit& split_;
  std::unique_ptr<SplitReader> copies_;
  size_t begin_ = 0;
};

class ArrowBatches final : public TableSource {
 public:
  ArrowBatches(ArrowStreamReader& reader, ThreadPool& pool)
      : types_(reader.types()), splits_(SplitsOf(reader)) {
    std::vector<Arena> arenas(pool.size());
    pool.ForEach(splits_.size(), [&](size_t index, size_t worker) {
      for (size_t column = 0; column < types_.size(); ++column)
        AddColumn(splits_[index], column, reader.schema().columns[column].name, arenas[worker]);
    });
  }

  TableStatistics Statistics() const {
    TableStatistics statistics;
    for (const ArrowSplit& split : splits_) statistics.rows += split.rows;
    for (size_t column = 0; column < types_.size(); ++column) {
      ColumnSummary summary;
      for (const ArrowSplit& split : splits_) summary.Extend(split.summaries[column]);
      statistics.columns.push_back(summary.Statistics());
    }
    return statistics;
  }

  size_t splits() const override { return splits_.size(); }
  size_t RowsIn(size_t split) const override { return splits_[split].rows; }
  size_t least_morsel_rows() const override { return 1; }

  ColumnBounds BoundsOf(size_t split, size_t column) const override {
    return splits_[split].summaries[column].Bounds(types_[column].type);
  }

  std::unique_ptr<SplitReader> Open(size_t split,
                                    std::span<const size_t> /*columns*/) const override {
    return std::make_unique<ArrowSplitReader>(splits_[split]);
  }

 private:
  void AddColumn(ArrowSplit& split, size_t column, std::string_view name, Arena& arena) const {
    constexpr size_t kMostCodedTexts = 255;
    const ArrowType& type = types_[column];
    const auto slice_of = [&](const BatchPart& part) -> ArrowSlice {
      return {*part.batch->children[column], part.batch->offset + part.begin, part.count, name,
              part.rows_before};
    };
    std::optional<BorrowedColumn>& borrowed = split.borrowed.emplace_back();
    if (split.parts.size() == 1) borrowed = BorrowedColumn::Of(slice_of(split.parts[0]), type);

    const Representation held_as = RepresentationOf(type.type);
    std::optional<StoredColumn> stored;
    if (borrowed) {
      const Arena::Scope scope(arena);
      const auto [values, nulls] = borrowed->Read(held_as, 0, {nullptr, split.rows}, arena);
      if (type.type == kVarchar) {
        stored = StoredColumn::AsDictionary({static_cast<const StringRef*>(values), split.rows},
                                            nulls, kMostCodedTexts);
      }
      if (!stored) {
        split.summaries.emplace_back(held_as, values, nulls, split.rows);
        split.copied.emplace_back();
        return;
      }
      borrowed.reset();
    } else {
      FlatColumn copy(held_as);
      for (const BatchPart& part : split.parts) AppendArrowSlice(slice_of(part), type, copy);
      stored.emplace(std::move(copy));
    }
    split.summaries.push_back(stored->summary());
    split.copied.push_back(std::make_shared<const StoredColumn>(*std::move(stored)));
  }

  const std::vector<ArrowType> types_;
  std::vector<ArrowSplit> splits_;
};

}  // namespace

Table BorrowArrowStream(std::string name, ArrowArrayStream* stream, ThreadPool& pool) {
  ArrowStreamReader reader(std::move(name), stream);
  const auto batches = std::make_shared<const ArrowBatches>(reader, pool);
  TableSchema schema = reader.schema();
  schema.statistics = batches->Statistics();
  return {std::move(schema), batches};
}

}  // namespace qe
