// How Settle makes do with one pass, for `SELECT SUM(price) FROM 'sales.csv'`:
//
//   Guess    the first rows suggest that price is DECIMAL(18,2)
//   Try      one pass checks each row's shape, counts the rows, converts price to that type, and
//            takes the first look at its values
//   Read     the look gives the true type. If it is the guess, the converted values serve.
//   Load     otherwise, as if a later price were 0.125, a second pass converts that column anew
//
// What has been learned of a column is kept, so a later query passes only for its new columns.
//
// The types of nested JSON columns are known once the files are open. Nothing converts those until
// a scan does, which knows the fields that it needs.
#include "engine/io/text/text_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/error.h"
#include "engine/io/text/text_inference.h"
#include "engine/io/text/text_scan.h"
#include "engine/io/text/text_source.h"
#include "engine/storage/constraints.h"

namespace qe {
namespace {

std::vector<Note> NotesOnFiles(const TextColumns& columns) {
  // The files of a glob mostly have one layout, and a note for each would bury the result.
  constexpr size_t kMostFiles = 10;
  std::vector<Note> notes;
  size_t files = 0;
  for (const MatchedFile& matched : columns.files) {
    const std::vector<Note> own = matched.file->Notes();
    if (own.empty()) continue;
    if (++files <= kMostFiles) notes.insert(notes.end(), own.begin(), own.end());
    if (files == kMostFiles + 1) notes.push_back(own[0]);
  }
  if (files > kMostFiles)
    notes.back().message =
        fmt::format("there are notes on {} more files, from this one on", files - kMostFiles);
  return notes;
}

// The first NULL in the first column that may have none.
std::optional<Violation> FindForbiddenNull(const Table& table) {
  const TableSchema& schema = *table.schema();
  for (size_t column = 0; column < schema.columns.size(); ++column) {
    if (!schema.columns[column].not_null || schema.statistics->columns[column].nulls == 0) continue;
    uint64_t rows_above = 0;
    table.ForEachRow({&column, 1}, [&](const std::vector<Value>& row) {
      if (!row[0].is_null()) ++rows_above;
      return !row[0].is_null();
    });
    return Violation{rows_above,
                     fmt::format("column '{}' cannot be NULL", schema.columns[column].name)};
  }
  return std::nullopt;
}

std::shared_ptr<TextChunks> ChunksOf(std::vector<std::unique_ptr<TextFile>> files,
                                     const TableSchema& schema, FileOptions options) {
  // Whoever declares a table knows its data, and a space in it may be meant.
  options.trim = options.trim.value_or(schema.columns.empty());
  TextColumns columns = MatchColumns(std::move(files), schema, options);
  return std::make_shared<TextChunks>(TextChunks{std::move(columns), std::move(options)});
}

class TextTable final : public FileTable {
 public:
  TextTable(std::vector<std::unique_ptr<TextFile>> files, TableSchema schema, FileSource source,
            bool can_be_read_again)
      : chunks_(ChunksOf(std::move(files), schema, source.options)),
        columns_(chunks_->columns),
        options_(chunks_->options),
        schema_(std::move(schema)),
        source_(can_be_read_again ? std::optional(std::move(source)) : std::nullopt),
        inference_(columns_, options_),
        all_(columns_.names.size()),
        loaded_(all_.size()),
        unread_(all_.size()),
        has_given_note_(all_.size()) {
    std::iota(all_.begin(), all_.end(), 0);
  }

  std::optional<std::vector<ColumnDefinition>> Guess(ThreadPool& /*pool*/) override {
    if (is_declared()) return std::nullopt;
    std::vector<ColumnDefinition> columns;
    columns.reserve(all_.size());
    for (const size_t i : all_) columns.push_back({columns_.names[i], inference_.Guesses()[i]});
    return columns;
  }

  WantedColumns ClearColumns(ThreadPool& pool) override {
    if (is_declared()) return std::nullopt;
    Try(all_, pool);
    return inference_.ClearColumns(pool);
  }

  OpenedTable Settle(const WantedColumns& wanted, ThreadPool& pool) override {
    if (!is_declared()) return SettleInferred(wanted, pool);
    if (!declared_) declared_ = SettleDeclared(pool);
    return {*declared_, source_, std::exchange(file_notes_, {})};
  }

 private:
  using Parts = CountedVector<std::optional<TextColumn::Part>>;  // Of one chunk, by column.

  bool is_declared() const { return !schema_.columns.empty(); }
  // A value may fail to fit such a column, which is an error whether or not a query reads it.
  bool HasGivenType(size_t column) const {
    return columns_.declared[column].value_or(kVarchar) != kVarchar;
  }
  bool SetsRowsAside() const {
    return options_.skip_malformed == true &&
           std::ranges::any_of(all_, [&](size_t column) { return HasGivenType(column); });
  }

  ColumnToLoad HowToLoad(size_t column, DataType type,
                         std::optional<Spelling> spelling = std::nullopt) const {
    const std::string& name = columns_.names[column];
    // A saved plan declares every column, but those in option `types` were rounded from the start.
    const bool is_exact = options_.exact == true && !columns_.nested[column] &&
                          !(is_declared() && options_.TypeOf(name));
    return {column,
            {name, type},
            {&options_, type == kVarchar && options_.trim == true, spelling, is_exact}};
  }

  // How to load each column that has a reading. The first time, it also sets how rows are vetted.
  std::vector<ColumnToLoad> Adopt(const ColumnReadings& readings) {
    std::vector<ColumnToLoad> columns;
    std::vector<ColumnToLoad> vetted;
    const bool vets = SetsRowsAside();
    for (const auto& [column, reading] : readings) {
      columns.push_back(HowToLoad(column, reading.type, reading.spelling));
      if (vets && HasGivenType(column)) vetted.push_back(columns.back());
    }
    if (vets && !chunks_->rows) chunks_->vetted = std::move(vetted);
    return columns;
  }

  OpenedTable SettleInferred(const WantedColumns& wanted, ThreadPool& pool) {
    std::vector<size_t> columns;
    std::ranges::copy_if(all_, std::back_inserter(columns), [&](size_t column) {
      return !columns_.nested[column] &&
             (!wanted || wanted->contains(column) || HasGivenType(column));
    });
    Try(columns, pool);
    const ColumnReadings readings = inference_.Read(columns, pool);
    Load(Adopt(readings), pool);

    TableSchema schema = schema_;
    std::vector<std::shared_ptr<const TextColumn>> read;
    for (const size_t i : all_) {
      if (!readings.contains(i) && unread_[i] == nullptr)
        unread_[i] =
            std::make_shared<TextColumn>(HowToLoad(i, columns_.nested[i].value_or(kVarchar)));
      read.push_back(readings.contains(i) ? loaded_[i] : unread_[i]);
      schema.columns.push_back(read.back()->how().definition);
    }
    OpenedTable opened{TableOfText(std::move(schema), chunks_, std::move(read)), source_,
                       std::exchange(file_notes_, {})};
    for (const auto& [column, reading] : readings) {
      if (reading.is_trimmed && opened.source) opened.source->options.trim = true;
      if (!reading.note || has_given_note_[column]) continue;
      has_given_note_[column] = true;
      opened.notes.push_back(*reading.note);
    }
    return opened;
  }

  // Declared types mostly come with plain values, and then no look at them is needed.
  Table SettleDeclared(ThreadPool& pool) {
    if (MayTakeValuesAsPlain()) {
      std::vector<ColumnToLoad> plain;
      plain.reserve(all_.size());
      for (const size_t i : all_) plain.push_back(HowToLoad(i, schema_.columns[i].type));
      try {
        return LoadDeclared(plain, pool);
      } catch (const Error& error) {
        if (error.category() != ErrorCategory::kInput) throw;
      }
    }
    if (!NeedsMemory()) Try(all_, pool);
    return LoadDeclared(Adopt(inference_.Read(all_, pool)), pool);
  }

  bool MayTakeValuesAsPlain() const {
    // Here a value may read as a plain one and yet mean another: 1.234, or 2025-03-04.
    const auto has_semicolons = [](const MatchedFile& matched) {
      return matched.file->layout().delimiter == ';';
    };
    // And a value in another spelling must not be set aside as malformed.
    return !options_.decimal && !options_.thousands && options_.skip_malformed != true &&
           options_.date_formats.empty() && std::ranges::none_of(columns_.files, has_semicolons);
  }

  bool NeedsMemory() const {
    return !schema_.unique_keys.empty() || !schema_.foreign_keys.empty() || !schema_.checks.empty();
  }

  Table LoadDeclared(const std::vector<ColumnToLoad>& columns, ThreadPool& pool) {
    if (!NeedsMemory()) Load(columns, pool);
    Table table = NeedsMemory() ? Table(schema_, LoadSegments(columns, pool))
                                : TableOfText(schema_, chunks_, loaded_);
    const std::optional<Violation> violation =
        NeedsMemory() ? ConstraintChecker().FindViolation(table) : FindForbiddenNull(table);
    if (violation) FailAtRow(*violation);
    return table;
  }

  // Takes the first look at those of `columns` that have had none, and converts them on a guess.
  void Try(std::span<const size_t> columns, ThreadPool& pool) {
    // Which rows are set aside depends on the spellings, so nothing can be converted before them.
    if (SetsRowsAside()) return;
    std::vector<ColumnToLoad> unseen;
    for (const size_t column : columns) {
      if (!inference_.HasFirstLook(column))
        unseen.push_back(HowToLoad(column, inference_.Guesses()[column]));
    }
    if (unseen.empty()) return;
    std::vector<CountedVector<FirstLook>> looks(columns_.chunks);
    Convert(unseen, pool, [&](const MatchedFile& file, size_t number, const TextChunk& chunk) {
      LoadedChunk loaded = TryChunk(file, chunk, unseen);
      looks[number] = std::move(loaded.looks);
      return loaded;
    });
    for (size_t i = 0; i < unseen.size(); ++i) {
      FirstLook all;
      for (const CountedVector<FirstLook>& of_chunk : looks) all.Merge(of_chunk[i]);
      inference_.SetFirstLook(unseen[i].column, all);
    }
  }

  // Converts those of `columns` that have not been converted just so.
  void Load(std::vector<ColumnToLoad> columns, ThreadPool& pool) {
    std::erase_if(columns, [&](const ColumnToLoad& how) {
      const TextColumn* loaded = loaded_[how.column].get();
      return loaded != nullptr && loaded->how().definition.type == how.definition.type &&
             loaded->how().rules.spelling == how.rules.spelling;
    });
    if (columns.empty() && chunks_->rows) return;
    for (const ColumnToLoad& how : columns) loaded_[how.column] = nullptr;
    Convert(columns, pool, [&](const MatchedFile& file, size_t, const TextChunk& chunk) {
      return LoadChunk(file, chunk, columns, chunks_->vetted);
    });
  }

  // One pass, which keeps each of `columns` that `load` converts in every chunk.
  void Convert(std::span<const ColumnToLoad> columns, ThreadPool& pool,
               absl::FunctionRef<LoadedChunk(const MatchedFile&, size_t, const TextChunk&)> load) {
    std::vector<Parts> parts(columns_.chunks);
    CountedVector<size_t> rows(columns_.chunks);
    ScanFiles(columns_, pool, [&](size_t file, size_t number, const TextChunk& chunk) {
      const MatchedFile& matched = columns_.files[file];
      LoadedChunk loaded = load(matched, number, chunk);
      rows[number] = loaded.rows;
      parts[number] = Parts(columns.size());
      for (size_t i = 0; i < columns.size(); ++i) {
        if (!loaded.values[i]) continue;
        parts[number][i].emplace(*std::move(loaded.values[i]), columns[i].definition.type,
                                 matched.TakesFromFolder(columns[i].column));
      }
    });
    SetRows(std::move(rows));
    for (size_t i = 0; i < columns.size(); ++i) {
      std::vector<const TextColumn::Part*> own;
      for (const Parts& of_chunk : parts) {
        if (of_chunk[i]) own.push_back(&*of_chunk[i]);
      }
      if (own.size() == parts.size())
        loaded_[columns[i].column] = std::make_shared<TextColumn>(columns[i], own);
    }
  }

  std::vector<SegmentPtr> LoadSegments(std::span<const ColumnToLoad> columns, ThreadPool& pool) {
    std::vector<SegmentPtr> segments(columns_.chunks);
    CountedVector<size_t> rows(columns_.chunks);
    ScanFiles(columns_, pool, [&](size_t file, size_t number, const TextChunk& chunk) {
      LoadedChunk loaded = LoadChunk(columns_.files[file], chunk, columns, chunks_->vetted);
      ColumnarBatch batch;
      batch.rows = rows[number] = loaded.rows;
      for (std::optional<FlatColumn>& values : loaded.values)
        batch.columns.push_back(*std::move(values));
      segments[number] = batch.rows == 0 ? nullptr : std::make_shared<Segment>(std::move(batch));
    });
    SetRows(std::move(rows));
    std::erase(segments, nullptr);
    return segments;
  }

  // Call this after each pass that converts.
  void SetRows(CountedVector<size_t> rows) {
    if (!chunks_->rows) {
      file_notes_ = NotesOnFiles(columns_);
      chunks_->rows = std::move(rows);
    } else if (const auto differs = std::ranges::mismatch(rows, *chunks_->rows).in1;
               differs != rows.end()) {
      chunks_->FailAsChanged(differs - rows.begin());
    }
  }

  [[noreturn]] void FailAtRow(const Violation& violation) const {
    const CountedVector<size_t>& rows = chunks_->rows.value();
    size_t number = 0;
    uint64_t row = violation.row;
    while (row >= rows[number]) row -= rows[number++];
    const MatchedFile& matched = chunks_->FileOf(number);
    matched.file->ReadAgain(number - matched.first_chunk, [&](const TextChunk& chunk) {
      uint64_t seen = 0;
      ForEachLoadedRow(matched, chunk, chunks_->vetted, [&](TextRow fields) {
        if (seen++ != row) return;
        const size_t at = fields.empty() ? 0 : fields[0].begin;
        throw TextFault{at, at, violation.message};
      });
    });
    chunks_->FailAsChanged(number);
  }

  std::shared_ptr<TextChunks> chunks_;
  const TextColumns& columns_;
  const FileOptions& options_;
  TableSchema schema_;
  std::optional<FileSource> source_;
  TextInference inference_;
  std::vector<size_t> all_;  // The numbers of all the columns.
  // By column, or null. A column in `loaded_` may still have a type that was only guessed.
  std::vector<std::shared_ptr<const TextColumn>> loaded_;
  std::vector<std::shared_ptr<const TextColumn>> unread_;
  std::optional<Table> declared_;
  std::vector<Note> file_notes_;  // Until they are given.
  std::vector<bool> has_given_note_;
};

}  // namespace

std::unique_ptr<FileTable> OpenTextTable(std::vector<std::unique_ptr<TextFile>> files,
                                         TableSchema schema, FileSource source,
                                         bool can_be_read_again) {
  return std::make_unique<TextTable>(std::move(files), std::move(schema), std::move(source),
                                     can_be_read_again);
}

}  // namespace qe
