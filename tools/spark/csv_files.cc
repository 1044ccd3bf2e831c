#include "tools/spark/csv_files.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <numeric>
#include <ranges>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/csv/header.h"
#include "engine/io/csv/reader.h"
#include "engine/io/csv/table_end.h"
#include "engine/io/text/field_loader.h"
#include "engine/io/text/partitioned_text.h"
#include "engine/io/text/text_inference.h"
#include "engine/storage/table.h"

namespace qe::tools {
namespace {

// The files of a glob share the first, but each gets at least the second.
constexpr size_t kSampleBytes = size_t{1} << 20;
constexpr size_t kLeastSampleBytes = size_t{64} << 10;

void RequirePlainOptions(const std::string& path, const FileOptions& options) {
  if (options.encoding) RefuseFile(path, "option encoding");
  if (options.skip.value_or(0) > 0) RefuseFile(path, "option skip");
  if (options.skip_footer.value_or(0) > 0) RefuseFile(path, "option skip_footer");
  if (options.quote && options.quote != CsvMark{'"'}) RefuseFile(path, "option quote");
  if (options.escape && options.escape != CsvMark{'"'}) RefuseFile(path, "option escape");
  if (options.comment && options.comment != CsvMark::kNone) RefuseFile(path, "option comment");
  if (options.null_padding == true) RefuseFile(path, "option null_padding");
  if (options.skip_malformed == true) RefuseFile(path, "option skip_malformed");
  if (options.decimal == ',') RefuseFile(path, "option decimal");
  if (options.thousands) RefuseFile(path, "option thousands");
  if (!options.date_formats.empty()) RefuseFile(path, "option date_format");
}

// The whole records among a file's first bytes.
class FileStart {
 public:
  FileStart(const std::string& path, size_t most_bytes, const FileOptions& options,
            ThreadPool& pool)
      : path_(path) {
    const InputFile file(path);
    const std::optional<size_t> size = file.PlainSize();
    if (!size) RefuseFile(path, "compressed CSV");
    bytes_.resize(std::min(*size, most_bytes));
    bytes_.resize(file.ReadAt(0, bytes_));
    is_whole_ = *size <= most_bytes;
    try {
      header_.emplace(path, WithoutByteOrderMark(bytes_), 0, options);
    } catch (const TextFault& fault) {
      Text().Fail(fault);
    }
    if (!is_whole_) DropCutRecord();
    RequirePlainLayout(file, *size, options.header.value_or(true));
    RequireOnlyRows(FileText::Open(path, std::nullopt), options, pool);
  }

  FileText Text() const { return {path_, bytes_}; }
  const CsvHeader& header() const { return header_.value(); }
  // Spark takes the first line's end for that of all. If it has a CR, each becomes LF even inside
  // quotes. If not, views.py takes the CR of a later CRLF off the row's last field.
  bool SparkWouldChange(std::string_view field) const {
    if (field.find('\r') == std::string_view::npos) return false;
    return field.ends_with('\r') || FirstLineEndsInReturn();
  }

 private:
  bool FirstLineEndsInReturn() const { return bytes_.find('\r') < bytes_.find('\n'); }

  // After a first line that ends in CRLF, a lone LF ends no row for Spark. Past the sample that
  // makes a ragged row, except at the end of the file.
  bool HasStrayLineFeed(const InputFile& file, size_t size) const {
    if (!FirstLineEndsInReturn()) return false;
    const auto is_stray = [](std::string_view text) {
      return text.ends_with('\n') && !text.ends_with("\r\n");
    };
    const std::string_view text = WithoutByteOrderMark(bytes_);
    for (CsvRecords records(text, header().dialect(), 0); records.position() < text.size();) {
      records.Next();
      if (is_stray(text.substr(0, records.position()))) return true;
    }
    std::array<char, 2> last{};
    return size > 1 && is_stray({last.data(), file.ReadAt(size - 2, last)});
  }

  void DropCutRecord() {
    const std::string_view text = WithoutByteOrderMark(bytes_);
    CsvRecords records(text, header().dialect(), 0);
    size_t end = 0;
    try {
      for (; records.position() < text.size(); records.Next()) end = records.position();
    } catch (const TextFault&) {  // NOLINT(bugprone-empty-catch): the cut may be inside quotes.
    }
    if (end <= header().end()) RefuseFile(path_, "a first row that is too long or is malformed");
    bytes_.resize(bytes_.size() - text.size() + end);
  }

  bool HasBlankLine() const {
    const std::string_view text = WithoutByteOrderMark(bytes_);
    for (CsvRecords records(text, header().dialect(), 0); records.position() < text.size();) {
      if (IsBlank(records.Next()[0])) return true;
    }
    return false;
  }

  void RequirePlainLayout(const InputFile& file, size_t size, bool has_header) const try {
    if (header().BeginOfName(0) > 0) RefuseFile(path_, "lines above the header");
    if (header().underline().end > 0) RefuseFile(path_, "dashes below the header");
    if (header().dialect().spaced) RefuseFile(path_, "a space after each delimiter");
    if (header().ends_in_delimiter()) RefuseFile(path_, "a header that ends in the delimiter");
    if (!has_header && WithoutByteOrderMark(bytes_).size() < bytes_.size())
      RefuseFile(path_, "a byte order mark without a header");
    if (HasStrayLineFeed(file, size)) RefuseFile(path_, "lines that end in LF after one in CRLF");
    // To qe such a line is a NULL, and Spark drops it.
    if (header().names().size() == 1 && (!is_whole_ || HasBlankLine()))
      RefuseFile(path_, "one column that may have blank lines");
  } catch (const TextFault& fault) {
    Text().Fail(fault);
  }

  // Spark would read totals as a row, so the file's real end is checked, and not the sample's.
  void RequireOnlyRows(const FileText& whole, const FileOptions& options, ThreadPool& pool) const {
    const std::vector<CsvStretch> chunks = CutIntoChunks(whole, header().end(), kChunkBytes);
    const FileText sample = Text();
    const std::vector<CsvStretch> sampled = CutIntoChunks(sample, header().end(), kChunkBytes);
    try {
      if (FindTableEnd({whole, header(), chunks, kChunkBytes, header().dialect(), options}, pool)
              .footer)
        RefuseFile(path_, "totals or remarks below the rows");
      const CsvScanner scanner{sample,        header(),           sampled,
                               sample.size(), header().dialect(), options};
      const OddLines odd = scanner.CheckRows(pool).odd_lines;
      if (odd.Has(OddLines::Reason::kComment)) RefuseFile(path_, "comment lines");
      if (odd.Has(OddLines::Reason::kRepeatedHeader)) RefuseFile(path_, "a repeated header");
    } catch (const TextFault& fault) {
      whole.Fail(fault);
    }
  }

  std::string path_;
  std::string bytes_;
  bool is_whole_;
  std::optional<CsvHeader> header_;
};

// Each value must read as its type without being respelled.
void RefuseOddColumns(MatchedFile& matched, const FileStart& start, const std::string& path,
                      const FileOptions& options, ThreadPool& pool, SparkTable& table) {
  // For each chunk, the first odd value of each column.
  std::vector<std::map<size_t, std::string>> odd(matched.file->layout().chunks);
  matched.file->Scan(pool, [&](const TextChunk& chunk) {
    ColumnarBatch batch = EmptyBatchFor({"", table.columns});
    std::map<size_t, std::string> found;
    chunk.for_each_row([&](TextRow fields) {
      for (size_t i = 0; i < fields.size(); ++i) {
        const size_t ordinal = matched.ordinals[i];
        if (found.contains(ordinal)) continue;
        const ColumnDefinition& column = table.columns[ordinal];
        if (!SparkTypeOf(column.type) || start.SparkWouldChange(fields[i].text))
          found[ordinal] = fields[i].text;
        try {
          FieldLoader(column, batch.columns[ordinal], {&options}).Push(fields[i]);
        } catch (const TextFault&) {
          found[ordinal] = fields[i].text;
        }
      }
    });
    odd[chunk.index] = std::move(found);
  });
  for (const auto& [ordinal, text] : odd | std::views::join) {
    const ColumnDefinition& column = table.columns[ordinal];
    table.RefuseColumn(ordinal, path,
                       fmt::format("{} as {} for column '{}'", QuoteBriefly(text),
                                   NameOf(column.type), column.name));
  }
}

// Nothing is known of the type of a column that has no value in the sample.
void MarkEmptyColumns(TextColumns& columns, ThreadPool& pool, SparkTable& table) {
  std::vector<std::atomic<bool>> has_value(table.columns.size());
  for (MatchedFile& matched : columns.files) {
    matched.file->Scan(pool, [&](const TextChunk& chunk) {
      chunk.for_each_row([&](TextRow fields) {
        for (size_t i = 0; i < fields.size(); ++i) {
          const std::string_view text = Trim(fields[i].text);
          if (!text.empty() && !IsMissingMarker(text)) has_value[matched.ordinals[i]] = true;
        }
      });
    });
  }
  for (size_t i = 0; i < has_value.size(); ++i) {
    if (!has_value[i] && !columns.declared[i]) table.reading["columns"][i]["was_empty"] = true;
  }
}

}  // namespace

SparkTable DescribeCsv(const std::vector<std::string>& paths,
                       const std::vector<PartitionColumn>& partitions, const FileOptions& options,
                       const TableSchema& declared, ThreadPool& pool) {
  RequirePlainOptions(paths[0], options);
  const size_t most_bytes = std::max(kSampleBytes / paths.size(), kLeastSampleBytes);
  std::vector<size_t> filled;  // Indexes into `paths`.
  FileOptions of_sample = options;
  of_sample.skip_footer = 0;
  std::deque<FileStart> starts;
  std::vector<std::unique_ptr<TextFile>> files;
  for (const std::string& path : paths) {
    // Among others, an empty file is a part with no rows.
    if (InputFile(path).PlainSize() == 0 && (!files.empty() || &path != &paths.back())) continue;
    filled.push_back(&path - paths.data());
    files.push_back(WithPartitionFields(
        OpenCsv(starts.emplace_back(path, most_bytes, options, pool).Text(), of_sample),
        filled.back(), partitions, declared));
  }
  TextColumns columns = MatchColumns(std::move(files), declared, options);
  std::vector<size_t> all(columns.names.size());
  std::iota(all.begin(), all.end(), 0);
  const ColumnReadings readings = TextInference(columns, options).Read(all, pool);

  SparkTable table;
  for (const auto& [i, reading] : readings) {
    table.AddColumn({columns.names[i], reading.type})["inferred"] = !columns.declared[i];
  }
  MarkEmptyColumns(columns, pool, table);
  // Files that are laid out alike are one scan to Spark.
  std::map<Json, Json> paths_by_layout;
  for (size_t i = 0; i < filled.size(); ++i) {
    const std::string& path = paths[filled[i]];
    RefuseOddColumns(columns.files[i], starts[i], path, options, pool, table);
    const CsvHeader& header = starts[i].header();
    std::vector<size_t> fields = columns.files[i].ordinals;
    fields.resize(header.names().size());
    const Json layout = {{"delimiter", std::string(1, header.dialect().delimiter)},
                         {"skip_empty_rows", header.skips_empty_rows()},

                         {"folders", FolderValues(partitions, filled[i], table.columns, fields)},
                         {"fields", fields}};
    paths_by_layout[layout].push_back(PathForSpark(path));
  }
  table.reading.update({{"format", "csv"},
                        {"header", options.header.value_or(true)},
                        {"trim", options.trim == true},
                        {"nulls", options.nulls}});
  for (const auto& [layout, its_paths] : paths_by_layout)
    table.reading["parts"].emplace_back(layout)["paths"] = its_paths;
  return table;
}

}  // namespace qe::tools
