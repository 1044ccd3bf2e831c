#include "engine/io/text/text_table.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/text/text_inference.h"
#include "engine/storage/constraints.h"

namespace qe {
namespace {

class Loader {
 public:
  Loader(TextColumns& columns, const TableSchema& schema,
         const std::vector<ColumnReading>& readings, ThreadPool& pool)
      : columns_(columns), schema_(schema), readings_(readings), pool_(pool) {}

  Table Load() {
    std::vector<SegmentPtr> segments;
    for (MatchedFile& matched : columns_.files) {
      const size_t first = segments.size();
      segments.resize(first + matched.file->layout().chunks);
      matched.file->Scan(pool_, [&](const TextChunk& chunk) {
        segments[first + chunk.index] = LoadChunk(chunk, matched.ordinals);
      });
    }
    for (const SegmentPtr& segment : segments) rows_.push_back(segment ? segment->rows : 0);
    std::erase(segments, nullptr);
    Table table(schema_, std::move(segments));
    if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table))
      FailAtRow(*violation);
    return table;
  }

 private:
  std::vector<FieldLoader> ColumnsInto(ColumnarBatch& batch,
                                       const std::vector<size_t>& ordinals) const {
    std::vector<FieldLoader> columns;
    columns.reserve(ordinals.size());
    for (const size_t ordinal : ordinals)
      columns.emplace_back(schema_.columns[ordinal], batch.columns[ordinal],
                           readings_[ordinal].rules);
    return columns;
  }

  // With option skip_malformed, a row is tried out first, so that it is loaded whole or not at all.
  void ForEachGoodRow(const TextChunk& chunk, const std::vector<size_t>& ordinals,
                      absl::FunctionRef<void(TextRow)> visit) const {
    if (readings_[0].rules.options->skip_malformed != true) return chunk.for_each_row(visit);
    ColumnarBatch trial = EmptyBatchFor(schema_);
    std::vector<FieldLoader> columns = ColumnsInto(trial, ordinals);
    chunk.for_each_row([&](TextRow fields) {
      for (size_t i = 0; i < fields.size(); ++i) columns[i].Push(fields[i]);
      visit(fields);
    });
  }

  SegmentPtr LoadChunk(const TextChunk& chunk, const std::vector<size_t>& ordinals) const {
    ColumnarBatch batch = EmptyBatchFor(schema_);
    const size_t rows = chunk.estimate_rows();
    for (const size_t ordinal : ordinals) batch.columns[ordinal].Reserve(rows);
    std::vector<FieldLoader> columns = ColumnsInto(batch, ordinals);
    ForEachGoodRow(chunk, ordinals, [&](TextRow fields) {
      for (size_t i = 0; i < fields.size(); ++i) columns[i].Push(fields[i]);
      ++batch.rows;
    });
    // The columns that only other files have are NULL in this one.
    for (FlatColumn& column : batch.columns) {
      while (column.size() < batch.rows) column.PushNull();
    }
    return batch.rows == 0 ? nullptr : std::make_shared<const Segment>(std::move(batch));
  }

  [[noreturn]] void FailAtRow(const Violation& violation) const {
    size_t index = 0;
    uint64_t row = violation.row;
    while (row >= rows_[index]) row -= rows_[index++];
    auto matched = columns_.files.begin();
    for (; index >= matched->file->layout().chunks; ++matched)
      index -= matched->file->layout().chunks;
    matched->file->Scan(pool_, [&](const TextChunk& chunk) {
      uint64_t seen = 0;
      ForEachGoodRow(chunk, matched->ordinals, [&](TextRow fields) {
        if (chunk.index != index || seen++ != row) return;
        const size_t at = fields.empty() ? 0 : fields[0].begin;
        throw TextFault{at, at, violation.message};
      });
    });
    Fail(ErrorCategory::kInput, std::nullopt, "{}", violation.message);
  }

  TextColumns& columns_;
  const TableSchema& schema_;
  const std::vector<ColumnReading>& readings_;
  ThreadPool& pool_;
  std::vector<size_t> rows_;  // Of each chunk of each file.
};

// A saved plan declares every column, but those in option `types` were rounded from the start.
bool IsReadExactly(const std::string& column, bool is_declared, const FileOptions& options) {
  const auto is_named = [&](const auto& typed) { return EqualsIgnoringCase(typed.first, column); };
  return options.exact == true && !(is_declared && std::ranges::any_of(options.types, is_named));
}

// Declared types mostly come with plain values, and then one pass is enough.
std::optional<Table> LoadAsPlain(TextColumns& columns, const TableSchema& schema,
                                 const FileOptions& options, ThreadPool& pool) {
  // Here a value may read as a plain one and yet mean another: 1.234, or 2025-03-04.
  const auto has_semicolons = [](const MatchedFile& matched) {
    return matched.file->layout().delimiter == ';';
  };
  // And a value in another spelling must not be set aside as malformed.
  if (options.decimal || options.thousands || options.skip_malformed == true ||
      !options.date_formats.empty() || std::ranges::any_of(columns.files, has_semicolons))
    return std::nullopt;
  std::vector<ColumnReading> readings;
  readings.reserve(schema.columns.size());
  for (const ColumnDefinition& column : schema.columns) {
    readings.push_back({column.type,
                        {.options = &options,
                         .trims = column.type == kVarchar && options.trim == true,
                         .is_exact = IsReadExactly(column.name, /*is_declared=*/true, options)}});
  }
  try {
    return Loader(columns, schema, readings, pool).Load();
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kInput) throw;
    return std::nullopt;
  }
}

std::vector<Note> NotesOf(const TextColumns& columns, const std::vector<ColumnReading>& readings) {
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
  for (const ColumnReading& reading : readings) {
    if (reading.note) notes.push_back(*reading.note);
  }
  return notes;
}

}  // namespace

Table ReadTextTable(std::vector<std::unique_ptr<TextFile>> files, TableSchema schema,
                    FileOptions& options, ThreadPool& pool, std::vector<Note>& notes) {
  TextColumns columns = MatchColumns(std::move(files), schema, options);
  FileOptions settled = options;
  const bool is_declared = !schema.columns.empty();
  if (is_declared) {
    // Whoever declares a table knows its data, and a space in it may be meant.
    settled.trim = options.trim.value_or(false);
    if (std::optional<Table> table = LoadAsPlain(columns, schema, settled, pool)) {
      notes = NotesOf(columns, {});
      return *std::move(table);
    }
  }
  std::vector<ColumnReading> readings = InferReadings(columns, settled, pool);
  for (size_t i = 0; i < readings.size(); ++i) {
    readings[i].rules.is_exact = IsReadExactly(columns.names[i], is_declared, options);
    if (is_declared) continue;
    schema.columns.push_back({columns.names[i], readings[i].type});
    if (readings[i].rules.trims) options.trim = true;
  }
  Table table = Loader(columns, schema, readings, pool).Load();
  notes = NotesOf(columns, readings);
  return table;
}

}  // namespace qe
