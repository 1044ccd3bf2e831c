#include "engine/io/text/text_source.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/storage/stored_reader.h"

namespace qe {
namespace {

// About what an entry of the cache takes, with the record of it that the accountant keeps.
constexpr size_t kCacheEntryBytes = sizeof(CachedColumn) + 96;

// A table of many small files has many small columns, so the objects themselves count too.
std::shared_ptr<const StoredColumn> StoreCounted(FlatColumn values) {
  struct Counted {
    explicit Counted(FlatColumn values) : column(std::move(values)) {}

    StoredColumn column;
    Charge charge{sizeof(StoredColumn)};
  };
  const auto counted = std::make_shared<const Counted>(std::move(values));
  return {counted, &counted->column};
}

class TextSource final : public TableSource {
 public:
  TextSource(std::shared_ptr<const TextChunks> chunks,
             std::vector<std::shared_ptr<const TextColumn>> columns)
      : chunks_(std::move(chunks)),
        rows_(chunks_->rows.value()),
        columns_(std::move(columns)),
        opening_(std::min({ChunksAtOnce(), rows_.size() + 1, kMostOpening})) {
    for (size_t chunk = 0; chunk < rows_.size(); ++chunk) {
      if (rows_[chunk] > 0) chunk_of_split_.push_back(chunk);
    }
  }

  size_t splits() const override { return chunk_of_split_.size(); }
  size_t RowsIn(size_t split) const override { return rows_[chunk_of_split_[split]]; }
  ColumnBounds BoundsOf(size_t split, size_t column) const override {
    return columns_[column]->BoundsOf(chunk_of_split_[split]);
  }

  // Threads that share a split wait while one of them parses it, so they share only if splits are
  // few. Then the table is also small enough to stay in memory.
  size_t least_morsel_rows() const override {
    constexpr size_t kFewSplits = 8;
    return splits() <= kFewSplits ? 1 : std::ranges::max(rows_);
  }

  // A split that is no longer in memory must be parsed again, so a huge file gives only a part.
  SampleShape sample_shape() const override { return {256, 1 << 15}; }

  std::unique_ptr<SplitReader> Open(size_t split, std::span<const size_t> columns) const override {
    return OpenFields(split, columns, std::vector<FieldSelection>(columns.size()));
  }

  std::unique_ptr<SplitReader> OpenFields(size_t split, std::span<const size_t> columns,
                                          std::span<const FieldSelection> fields) const override {
    const size_t chunk = chunk_of_split_[split];
    const std::lock_guard lock(opening_[split % opening_.size()]);
    Stored stored(columns_.size());
    std::vector<ColumnToLoad> missing;
    std::vector<bool> is_asked_for(columns_.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      const size_t column = columns[i];
      if (is_asked_for[column]) continue;
      is_asked_for[column] = true;
      stored[column] = columns_[column]->Find(chunk, fields[i]);
      if (stored[column] == nullptr) missing.push_back(columns_[column]->HowToLoad(fields[i]));
    }
    if (!missing.empty()) Parse(chunk, missing, stored);
    return ReaderOf(std::move(stored));
  }

 private:
  static constexpr size_t kMostOpening = 1024;
  using Stored = std::vector<std::shared_ptr<const StoredColumn>>;

  void Parse(size_t number, std::span<const ColumnToLoad> columns, Stored& stored) const {
    const MatchedFile& matched = chunks_->FileOf(number);
    LoadedChunk loaded;
    matched.file->ReadAgain(number - matched.first_chunk, [&](const TextChunk& chunk) {
      loaded = LoadChunk(matched, chunk, columns, chunks_->vetted);
    });
    for (size_t i = 0; i < columns.size(); ++i) {
      const size_t column = columns[i].column;
      if (loaded.rows == rows_[number])
        stored[column] =
            columns_[column]->Keep(number, columns[i].rules.fields, *std::move(loaded.values[i]));
      if (stored[column] == nullptr) chunks_->FailAsChanged(number);
    }
  }

  std::shared_ptr<const TextChunks> chunks_;
  const CountedVector<size_t>& rows_;
  std::vector<std::shared_ptr<const TextColumn>> columns_;
  CountedVector<size_t> chunk_of_split_;
  // Splits share these in turn, which also limits how many are parsed at once.
  mutable std::vector<std::mutex> opening_;
};

}  // namespace

const MatchedFile& TextChunks::FileOf(size_t number) const {
  return std::ranges::upper_bound(columns.files, number, {}, &MatchedFile::first_chunk)[-1];
}

void TextChunks::FailAsChanged(size_t number) const {
  FileOf(number).file->Fail({0, 0, "the file changed while it was read"});
  FailInvariant("Fail throws");
}

TextColumn::Part::Part(FlatColumn values, DataType type, bool is_constant) {
  if (values.size() == 0) return;
  std::shared_ptr<const StoredColumn> stored = StoreCounted(std::move(values));
  summary = stored->summary();
  bounds = summary.Bounds(type);
  if (is_constant && type == kVarchar) bounds.min = bounds.max = stored->At(0);
  cached = CachedColumn::Of(std::move(stored));
}

TextColumn::TextColumn(ColumnToLoad how, std::span<const Part* const> parts)
    : how_(std::move(how)), cache_entries_(parts.size() * kCacheEntryBytes) {
  ColumnSummary all;
  known_.reserve(parts.size());
  for (const Part* part : parts) {
    all.Extend(part->summary);
    if (part->cached != nullptr) cached_[known_.size()] = {part->cached};
    known_.push_back({part->bounds, part->summary.range()});
  }
  statistics_ = all.Statistics();
}

ColumnStatistics TextColumn::StatisticsFor(uint64_t rows) const {
  // Proofs ask only whether there are no NULLs.
  return statistics_.value_or(ColumnStatistics{.nulls = std::min<uint64_t>(rows, 1),
                                               .range = RangeOf(how_.definition.type),
                                               .distinct = static_cast<double>(rows)});
}

ColumnBounds TextColumn::BoundsOf(size_t chunk) const {
  return statistics_ ? known_[chunk].bounds : ColumnBounds();
}

ColumnToLoad TextColumn::HowToLoad(const FieldSelection& fields) const {
  ColumnToLoad how = how_;
  if (!statistics_) how.rules.fields = fields;
  return how;
}

std::shared_ptr<const StoredColumn> TextColumn::Find(size_t chunk,
                                                     const FieldSelection& fields) const {
  const std::lock_guard lock(mutex_);
  const auto found = cached_.find(chunk);
  return found != cached_.end() && found->second.fields.Covers(fields)
             ? found->second.values->Find()
             : nullptr;
}

std::shared_ptr<const StoredColumn> TextColumn::Keep(size_t chunk, const FieldSelection& fields,
                                                     FlatColumn values) const {
  std::shared_ptr<const StoredColumn> stored = StoreCounted(std::move(values));
  // A file that has grown is still read, and it may have been written anew.
  const ColumnSummary& summary = stored->summary();
  if (statistics_ && (summary.range() != known_[chunk].range ||
                      summary.Bounds(how_.definition.type).nulls != known_[chunk].bounds.nulls))
    return nullptr;
  std::shared_ptr<const CachedColumn> cached = CachedColumn::Of(stored);
  const std::lock_guard lock(mutex_);
  if (!cached_.contains(chunk)) cache_entries_.Add(kCacheEntryBytes);
  cached_[chunk] = {std::move(cached), fields};
  return stored;
}

Table TableOfText(TableSchema schema, std::shared_ptr<const TextChunks> chunks,
                  std::vector<std::shared_ptr<const TextColumn>> columns) {
  schema.trusted.reset();
  TableStatistics& statistics = schema.statistics.emplace();
  statistics.rows = std::reduce(chunks->rows->begin(), chunks->rows->end());
  for (const std::shared_ptr<const TextColumn>& column : columns)
    statistics.columns.push_back(column->StatisticsFor(statistics.rows));
  return {std::move(schema), std::make_shared<TextSource>(std::move(chunks), std::move(columns))};
}

}  // namespace qe
