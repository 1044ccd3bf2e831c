// Where a table's rows come from, and what its user has said about reading them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/types/data_type.h"

namespace qe {

enum class FileFormat : uint8_t { kCsv, kJson, kParquet };

// A character with a role in CSV, such as the quote. An option can say that there is none.
enum class CsvMark : char { kNone = 0 };

// What is not set, the reader works out from the file. docs/reference/files.md lists the options.
struct FileOptions {
  using Setting = std::pair<std::string, std::string>;  // A name, and a value as text.

  std::optional<FileFormat> format;
  std::optional<std::string> encoding;
  std::optional<char> delimiter;
  std::optional<CsvMark> quote;
  std::optional<CsvMark> escape;
  std::optional<CsvMark> comment;
  std::optional<bool> header;
  std::optional<size_t> skip;
  std::optional<size_t> skip_footer;
  std::optional<bool> null_padding;
  std::optional<bool> skip_malformed;
  std::optional<bool> trim;
  std::optional<bool> skip_empty_rows;
  std::optional<char> decimal;
  std::optional<char> thousands;
  std::optional<bool> all_varchar;
  // Whether a number that its column's type would change, such as 2.25 in tenths, is an error.
  std::optional<bool> exact;
  std::optional<bool> hive_partitioning;
  std::optional<bool> filename;  // Whether to add a column with the path of each row's file.
  std::vector<std::string> nulls;
  std::vector<std::string> date_formats;
  std::vector<std::pair<std::string, DataType>> types;  // By column name.

  // Sets an option, or adds to one that is a list. A type is written COLUMN:TYPE. Throws a `bind`
  // error for an unknown name, a bad value, or an option that `format` has no use for.
  void Set(std::string_view name, std::string_view value);
  // The names and values that make these options when given to Set, in a fixed order.
  std::vector<Setting> Settings() const;
  // These options, and those of `defaults` that they leave open.
  FileOptions Over(const FileOptions& defaults) const;
  // The type that option `types` gives a column, whose name it matches in any letter case.
  std::optional<DataType> TypeOf(std::string_view column) const;
};

struct FileSource {
  std::string path;  // Or a folder, a glob, or "-" for standard input.
  FileOptions options;
  std::vector<std::string> more_paths;  // The rest of a list that starts with `path`.

  std::vector<std::string> AllPaths() const;

  // Equal for sources that are read alike.
  using Identity = std::pair<std::vector<std::string>, std::vector<FileOptions::Setting>>;
  Identity identity() const { return {AllPaths(), options.Settings()}; }
};

// What the extension says, in any letter case and before any .gz or .zst.
std::optional<FileFormat> FormatOfPath(std::string_view path);
std::string_view WithoutCompressionSuffix(std::string_view path);

}  // namespace qe
