#include "engine/io/csv_reader.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/csv_column.h"
#include "engine/io/csv_header.h"
#include "engine/io/csv_records.h"
#include "engine/io/csv_text.h"
#include "engine/io/type_guess.h"
#include "engine/storage/constraints.h"

namespace qe {
namespace {

// A stretch of the file, from the start of a record to the end of a line.
struct Window {
  std::string_view text;
  size_t limit;  // Its own rows start before this. The last may run on.
};

void RequireUtf8(std::string_view text) {
  if (const std::optional<size_t> at = FindInvalidUtf8(text))
    throw CsvFault{*at, *at + 1, "the file is not UTF-8 text", "save it as CSV in UTF-8"};
}

// About how many rows there are, unless lines end in carriage returns alone.
size_t EstimateRows(std::string_view text, size_t width) {
  size_t lines = 1;
  for (size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at) ++lines;
  return std::min(lines, text.size() / width + 1);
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
  // Each chunk sees `overlap` bytes of the next. Unless that is all the rest, a longer quoted
  // field can look like a fault.
  Reader(const CsvText& text, CsvHeader header, size_t overlap, ThreadPool& pool,
         CsvOptions options)
      : text_(text),
        header_(std::move(header)),
        overlap_(overlap),
        pool_(pool),
        options_(options) {}

  Table Read(TableSchema schema) const {
    if (schema.columns.empty()) schema.columns = InferColumns();
    const std::vector<size_t> ordinals = header_.OrdinalsIn(schema);
    std::vector<SegmentPtr> segments = MapChunks<SegmentPtr>([&](Window window, size_t& end) {
      ColumnarBatch batch = EmptyBatchFor(schema);
      const size_t rows = EstimateRows(window.text.substr(0, window.limit), ordinals.size());
      std::vector<CsvColumn> columns;
      columns.reserve(ordinals.size());
      for (const size_t ordinal : ordinals) {
        batch.columns[ordinal].Reserve(rows);
        columns.emplace_back(schema.columns[ordinal], batch.columns[ordinal]);
      }
      end = ForEachRow(window, [&](std::span<const CsvField> fields) {
        for (size_t i = 0; i < fields.size(); ++i) columns[i].Push(fields[i]);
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
    const std::vector<Guesses> chunks = MapChunks<Guesses>([&](Window window, size_t& end) {
      Guesses guesses(header_.names().size());
      end = ForEachRow(window, [&](std::span<const CsvField> fields) {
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

  // Returns where the last row ends.
  template <typename Visit>
  size_t ForEachRow(Window window, Visit visit) const {
    CsvRecords records(window.text, header_.dialect(), 0);
    const size_t width = header_.names().size();
    while (records.position() < window.limit) {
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
    return records.position();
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
      chunks.push_back({begin, text_.NextLineStart(begin + options_.chunk_bytes)});
    }
    std::vector<Result> results(chunks.size());
    std::vector<CsvText::Scratch> scratch(pool_.size());
    const auto read = [&](size_t index, size_t worker) {
      Chunk& chunk = chunks[index];
      const size_t limit = std::max(chunk.begin, chunk.limit);
      const Window window{
          text_.Read(chunk.begin, text_.NextLineStart(limit + overlap_), scratch[worker]),
          limit - chunk.begin};
      RequireUtf8(window.text.substr(0, window.limit));
      try {
        results[index] = read_chunk(window, chunk.end);
        chunk.end += chunk.begin;
      } catch (CsvFault& fault) {
        fault.begin += chunk.begin;
        fault.end += chunk.begin;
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
    if (overlap_ < text_.size()) throw CsvFault{0, 0, violation.message};
    CsvText::Scratch scratch;
    const std::string_view rows = text_.Read(header_.end(), text_.size(), scratch);
    uint64_t row = 0;
    ForEachRow({rows, rows.size()}, [&](std::span<const CsvField> fields) {
      const size_t at = header_.end() + fields[0].begin;
      if (row++ == violation.row) throw CsvFault{at, at, violation.message};
    });
  }

  const CsvText& text_;
  CsvHeader header_;
  size_t overlap_;
  ThreadPool& pool_;
  CsvOptions options_;
};

// Gives up at anything that looks like a fault. Whether it is one, whether it is the first, and on
// which line it stands, takes the whole text to tell.
std::optional<Table> ReadPiecewise(std::string_view file_name, const CsvText& text,
                                   const TableSchema& schema, ThreadPool& pool,
                                   CsvOptions options) try {
  const size_t overlap = options.chunk_bytes / 16 + 1;
  CsvText::Scratch scratch;
  const std::string_view start = text.Read(0, text.NextLineStart(overlap), scratch);
  CsvHeader header(file_name, start);
  const std::string_view first_line = start.substr(0, header.end());
  RequireUtf8(first_line);
  // After a lone quote, the search for the delimiter goes on past the line.
  if (std::ranges::count(first_line, '"') % 2 != 0) return std::nullopt;
  return Reader(text, std::move(header), overlap, pool, options).Read(schema);
} catch (const CsvFault&) {
  return std::nullopt;
}

Table ReadWhole(std::string_view file_name, std::string_view text, TableSchema schema,
                ThreadPool& pool, CsvOptions options) {
  try {
    RequireUtf8(text);
    return Reader(CsvText(text), CsvHeader(file_name, text), text.size(), pool, options)
        .Read(std::move(schema));
  } catch (const CsvFault& fault) {
    throw Error(ErrorCategory::kInput, fault.message,
                Locate(file_name, text, fault.begin, fault.end), fault.hint);
  }
}

}  // namespace

Table ReadCsv(std::string_view file_name, std::string_view text, TableSchema schema,
              ThreadPool& pool, CsvOptions options) {
  text = WithoutByteOrderMark(text);
  if (text.size() > options.chunk_bytes) {
    if (auto table = ReadPiecewise(file_name, CsvText(text), schema, pool, options))
      return *std::move(table);
  }
  return ReadWhole(file_name, text, std::move(schema), pool, options);
}

Table ReadCsv(InputFile& file, TableSchema schema, ThreadPool& pool, CsvOptions options) {
  const size_t size = file.PlainSize().value_or(0);
  if (size <= options.chunk_bytes)
    return ReadCsv(file.name(), file.ReadAll(), std::move(schema), pool, options);
  if (auto table = ReadPiecewise(file.name(), CsvText(file, size), schema, pool, options))
    return *std::move(table);
  return ReadWhole(file.name(), WithoutByteOrderMark(file.ReadAll()), std::move(schema), pool,
                   options);
}

}  // namespace qe
