#include "engine/io/csv_reader.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/io/csv_header.h"
#include "engine/io/csv_records.h"
#include "engine/io/file.h"
#include "engine/io/type_guess.h"
#include "engine/storage/constraints.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// An empty field is NULL, except that "" is the empty string.
void PushField(const CsvField& field, const ColumnDefinition& definition, FlatColumn& column) {
  const auto fail = [&](std::string_view problem) {
    throw CsvFault{field.begin, field.begin + field.text.size() + (field.quoted ? 2 : 0),
                   fmt::format("{} for column '{}'", problem, definition.name)};
  };
  const DataType type = definition.type;
  if (type == kVarchar) {
    if (field.text.size() > kMaxStringBytes) fail("the text is too long");
    return field.text.empty() && !field.quoted ? column.PushNull()
                                               : column.Push(StringRef(field.text));
  }
  if (type == kDouble) {
    if (const std::optional<double> real = ParseDouble(field.text)) return column.Push(*real);
  } else if (const std::optional<Int128> integer = ParseAsInteger(field.text, type)) {
    return Dispatch(column.representation(), [&]<typename T>() {
      if constexpr (IntegerElement<T>) column.Push(static_cast<T>(*integer));
    });
  }
  if (!Trim(field.text).empty()) {
    fail(fmt::format("cannot read {} as {}", QuoteBriefly(field.text), NameOf(type)));
  }
  column.PushNull();
}

[[noreturn]] void FailRagged(std::span<const CsvField> fields, size_t width) {
  const bool is_long = fields.size() > width;
  const size_t at = is_long ? fields[width].begin : fields.back().begin;
  throw CsvFault{at, at,
                 fmt::format("this row has {} field{}, but the header has {}", fields.size(),
                             fields.size() == 1 ? "" : "s", width),
                 is_long ? "the first line must name every column, and a field with the delimiter "
                           "in it needs quotes"
                         : ""};
}

class Reader {
 public:
  Reader(std::string_view file, std::string_view text, ThreadPool& pool, CsvOptions options)
      : text_(text), header_(file, text), pool_(pool), options_(options) {}

  Table Read(TableSchema schema) const {
    if (schema.columns.empty()) schema.columns = InferColumns();
    const std::vector<size_t> ordinals = header_.OrdinalsIn(schema);
    std::vector<SegmentPtr> segments = MapChunks<SegmentPtr>([&](CsvRecords& records, size_t end) {
      ColumnarBatch batch = EmptyBatchFor(schema);
      ForEachRow(records, end, [&](std::span<const CsvField> fields) {
        for (size_t i = 0; i < fields.size(); ++i) {
          PushField(fields[i], schema.columns[ordinals[i]], batch.columns[ordinals[i]]);
        }
        ++batch.rows;
      });
      return batch.rows == 0 ? nullptr : std::make_shared<const Segment>(std::move(batch));
    });
    std::erase(segments, nullptr);
    Table table(std::move(schema), std::move(segments));
    if (const std::optional<Violation> violation = ConstraintChecker().FindViolation(table)) {
      FailAtRow(*violation);
    }
    return table;
  }

 private:
  std::vector<ColumnDefinition> InferColumns() const {
    using Guesses = std::vector<TypeGuess>;
    const std::vector<Guesses> chunks = MapChunks<Guesses>([&](CsvRecords& records, size_t end) {
      Guesses guesses(header_.names().size());
      ForEachRow(records, end, [&](std::span<const CsvField> fields) {
        for (size_t i = 0; i < fields.size(); ++i) guesses[i].Add(fields[i].text);
      });
      return guesses;
    });
    std::vector<ColumnDefinition> columns;
    for (const std::string& name : header_.names()) {
      TypeGuess guess;
      for (const Guesses& chunk : chunks) guess.Merge(chunk[columns.size()]);
      columns.push_back({name, guess.Type()});
    }
    return columns;
  }

  // Visits the rows that start before `end`.
  template <typename Visit>
  void ForEachRow(CsvRecords& records, size_t end, Visit visit) const {
    const size_t width = header_.names().size();
    while (records.position() < end) {
      std::span<const CsvField> fields = records.Next();
      if (fields.size() == width + 1 && header_.ends_in_delimiter() && IsBlank(fields.back())) {
        fields = fields.first(width);
      }
      if (fields.size() == width) {
        visit(fields);
      } else if (fields.size() > 1 || !IsBlank(fields[0])) {
        FailRagged(fields, width);
      }
    }
  }

  // Each chunk is read on the guess that its first line starts a record. A quoted line break
  // makes that wrong, which shows when the chunk before ends elsewhere; it is then read again.
  template <typename Result, typename ReadChunk>
  std::vector<Result> MapChunks(ReadChunk read_chunk) const {
    struct Chunk {
      size_t begin;
      size_t limit;
      size_t end = 0;
      std::optional<CsvFault> fault;
    };
    std::vector<Chunk> chunks;
    for (size_t begin = header_.end(); begin < text_.size(); begin = chunks.back().limit) {
      chunks.push_back({begin, NextLineStart(text_, begin + options_.chunk_bytes)});
    }
    std::vector<Result> results(chunks.size());
    const auto read = [&](size_t index, size_t /*worker*/) {
      Chunk& chunk = chunks[index];
      CsvRecords records(text_, header_.dialect(), chunk.begin);
      try {
        results[index] = read_chunk(records, chunk.limit);
        chunk.end = records.position();
      } catch (CsvFault& fault) {
        chunk.fault = std::move(fault);
      }
    };
    pool_.ForEach(chunks.size(), read);
    for (size_t i = 0; i < chunks.size(); ++i) {
      if (i > 0 && chunks[i].begin != chunks[i - 1].end) {
        chunks[i] = {chunks[i - 1].end, chunks[i].limit};
        read(i, 0);
      }
      if (chunks[i].fault) throw CsvFault(*chunks[i].fault);
    }
    return results;
  }

  void FailAtRow(const Violation& violation) const {
    CsvRecords records(text_, header_.dialect(), header_.end());
    uint64_t row = 0;
    ForEachRow(records, text_.size(), [&](std::span<const CsvField> fields) {
      if (row++ == violation.row)
        throw CsvFault{fields[0].begin, fields[0].begin, violation.message};
    });
  }

  std::string_view text_;
  CsvHeader header_;
  ThreadPool& pool_;
  CsvOptions options_;
};

}  // namespace

Table ReadCsv(std::string_view file_name, std::string_view text, TableSchema schema,
              ThreadPool& pool, CsvOptions options) {
  text = WithoutByteOrderMark(text);
  try {
    if (const std::optional<size_t> at = FindInvalidUtf8(text)) {
      throw CsvFault{*at, *at + 1, "the file is not UTF-8 text", "save it as CSV in UTF-8"};
    }
    return Reader(file_name, text, pool, options).Read(std::move(schema));
  } catch (const CsvFault& fault) {
    throw Error(ErrorCategory::kInput, fault.message,
                Locate(file_name, text, fault.begin, fault.end), fault.hint);
  }
}

}  // namespace qe
