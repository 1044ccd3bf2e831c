// Reads the records of a sqllogictest file.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace qe::suite {

enum class Style : uint8_t { kSqlite, kDatafusion, kPromql };
enum class Sorting : uint8_t { kNone, kRows, kValues };

struct Record {
  std::string file;
  size_t line;  // Of its `query` or `statement`.
  bool is_query;
  bool skipped;
  bool expects_error = false;
  std::string error_message;  // The other engine's, often as a regular expression. May be empty.
  std::optional<size_t> changed_rows;
  std::string types;  // A letter a column.
  Sorting sorting = Sorting::kNone;
  std::string label;
  std::string sql;
  std::vector<std::string> expected;
};

// Up to any `halt`, and with those of included files. Throws an `input` error at a bad line.
std::vector<Record> ReadRecords(const std::string& path, Style style);

}  // namespace qe::suite
