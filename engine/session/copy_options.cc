#include "engine/session/copy_options.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/catalog/file_source.h"
#include "engine/io/files/foreign_format.h"
#include "engine/sql/binding/scope.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

using Compression = WriteOptions::Compression;
using Format = WriteOptions::Format;

[[noreturn]] void Refuse(const sql::CopyOption& option, std::string_view problem) {
  Fail(ErrorCategory::kBind, option.span, "{} {}", option.name, problem);
}

template <typename T>
T Choice(const sql::CopyOption& option,
         std::initializer_list<std::pair<std::string_view, T>> choices) {
  for (const auto& [name, choice] : choices) {
    if (EqualsIgnoringCase(option.value.value_or(""), name)) return choice;
  }
  Refuse(option, "must be one of " + Joined(choices, ", ", &std::pair<std::string_view, T>::first));
}

bool Switch(const sql::CopyOption& option) {
  const std::optional<Int128> value = ParseAsInteger(option.value.value_or("true"), kBoolean);
  if (!value) Refuse(option, "must be true or false");
  return *value != 0;
}

char Delimiter(const sql::CopyOption& option) {
  const std::string text = option.value == "\\t" ? "\t" : option.value.value_or("");
  if (text.size() != 1 || text.find_first_of("\"\r\n") == 0)
    Refuse(option, "must be one ASCII character, and no double quote or line break");
  return text[0];
}

int64_t Rows(const sql::CopyOption& option) {
  const std::optional<Int128> rows = ParseAsInteger(option.value.value_or(""), kBigint);
  if (!rows || *rows < 1) Refuse(option, "must be a positive number of rows");
  return static_cast<int64_t>(*rows);
}

std::vector<size_t> PartitionColumns(const sql::CopyOption& option,
                                     const std::vector<ColumnDefinition>& columns) {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &ColumnDefinition::name);
  std::vector<size_t> numbers;
  for (const sql::Name& name : option.columns) {
    const size_t number = sql::ResolveName(name, names, "column");
    if (std::ranges::count(numbers, number) > 0) Refuse(option, "names a column twice");
    numbers.push_back(number);
  }
  return numbers;
}

void RequireSoundPartitioning(const sql::Copy& copy, const WriteOptions& options, size_t columns) {
  for (const sql::CopyOption& option : copy.options) {
    if (options.partition_by.empty() &&
        (option.name == "OVERWRITE" || option.name == "WRITE_PARTITION_COLUMNS"))
      Refuse(option, "is only for PARTITION_BY");
    if (option.name != "PARTITION_BY") continue;
    if (copy.path.text == "-") Refuse(option, "needs the path of a folder");
    if (options.partition_by.size() == columns && !options.writes_partition_columns)
      Refuse(option, "leaves no column for the files; add WRITE_PARTITION_COLUMNS");
  }
}

void Apply(const sql::CopyOption& option, const std::vector<ColumnDefinition>& columns,
           WriteOptions& options) {
  const auto is = [&](std::string_view name, Format format) {
    if (option.name == name && options.format != format)
      Refuse(option, format == Format::kCsv ? "is only for CSV" : "is only for Parquet");
    return option.name == name;
  };
  if (is("HEADER", Format::kCsv)) {
    options.csv.header = Switch(option);
  } else if (is("DELIMITER", Format::kCsv)) {
    options.csv.delimiter = Delimiter(option);
  } else if (is("SPREADSHEET_SAFE", Format::kCsv)) {
    options.csv.spreadsheet_safe = Switch(option);
  } else if (is("ROW_GROUP_SIZE", Format::kParquet)) {
    options.row_group_rows = Rows(option);
  } else if (option.name == "PARTITION_BY") {
    options.partition_by = PartitionColumns(option, columns);
  } else if (option.name == "WRITE_PARTITION_COLUMNS") {
    options.writes_partition_columns = Switch(option);
  } else if (option.name == "OVERWRITE") {
    options.overwrites = Switch(option);
  } else if (option.name == "COMPRESSION") {
    options.compression = Choice<Compression>(option, {{"none", Compression::kNone},
                                                       {"uncompressed", Compression::kNone},
                                                       {"gzip", Compression::kGzip},
                                                       {"zstd", Compression::kZstd},
                                                       {"snappy", Compression::kSnappy}});
    if (options.compression == Compression::kSnappy && options.format != Format::kParquet)
      Refuse(option, "snappy is only for Parquet");
  } else if (option.name != "FORMAT") {
    const std::vector<std::string> names = {
        "FORMAT",      "HEADER",         "DELIMITER",    "SPREADSHEET_SAFE",
        "COMPRESSION", "ROW_GROUP_SIZE", "PARTITION_BY", "WRITE_PARTITION_COLUMNS",
        "OVERWRITE"};
    const std::string near = Suggest(option.name, names);
    throw Error(ErrorCategory::kBind, "COPY has no option " + option.name, option.span,
                near.empty() ? "it has " + Joined(names, ", ") : near);
  }
}

}  // namespace

WriteOptions BindCopyOptions(const sql::Copy& copy, const std::vector<ColumnDefinition>& columns) {
  WriteOptions options = WriteOptions::ForPath(copy.path.text);
  std::set<std::string> seen;
  // The format comes first, since it decides which others are allowed.
  for (const sql::CopyOption& option : copy.options) {
    if (!seen.insert(option.name).second) Refuse(option, "is given twice");
    if (option.name != "FORMAT") continue;
    options.format = Choice<Format>(option, {{"csv", Format::kCsv},
                                             {"json", Format::kJson},
                                             {"jsonl", Format::kJsonLines},
                                             {"parquet", Format::kParquet}});
  }
  const std::optional<std::string_view> promised = ForeignFormatOfPath(copy.path.text);
  if (promised && options.format != Format::kParquet) {
    throw Error(ErrorCategory::kBind,
                fmt::format("this name promises {}, but COPY would write text", *promised),
                copy.path.span,
                "end the name in .csv, .jsonl or .parquet; .gz or .zst compresses text");
  }
  // pandas's users name a Parquet file for the codec inside it: t.parquet.gzip.
  if (options.format == Format::kParquet &&
      WithoutCompressionSuffix(copy.path.text) != copy.path.text) {
    Fail(ErrorCategory::kBind, copy.path.span,
         "Parquet is compressed inside the file: drop the last extension, and give COMPRESSION");
  }
  for (const sql::CopyOption& option : copy.options) Apply(option, columns, options);
  RequireSoundPartitioning(copy, options, columns.size());
  return options;
}

}  // namespace qe
