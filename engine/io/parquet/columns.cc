#include "engine/io/parquet/columns.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/base/text.h"

namespace qe::parquet {
namespace {

struct TypeInFile {
  const ParquetFile* file;
  DataType type;
  int whole_digits;  // For a number, the most that it has before the point.
};

int WholeDigitsOf(const ArrowType& type) {
  if (type.type != kBigint) return type.type.precision - type.type.scale;
  return type.bytes == 1 ? 3 : type.bytes == 2 ? 5 : type.bytes == 4 ? 10 : 19;
}

bool CanShareType(DataType a, DataType b) {
  const auto is_time = [](DataType type) { return type == kDate || type == kTimestamp; };
  return a == b || (IsNumeric(a) && IsNumeric(b)) || (is_time(a) && is_time(b));
}

void ChooseType(std::span<const TypeInFile> types, MatchedColumn& column) {
  const auto conflict = [&](const TypeInFile& a, const TypeInFile& b) {
    column.conflict.emplace(
        ErrorCategory::kInput,
        fmt::format("column {} is {} in '{}', but {} in '{}'", QuoteBriefly(column.name),
                    NameOf(a.type), a.file->path(), NameOf(b.type), b.file->path()),
        std::nullopt, "give it one type with the option types, or leave it out with * EXCLUDE");
  };
  for (const TypeInFile& other : types) {
    if (!CanShareType(types[0].type, other.type)) return conflict(types[0], other);
  }
  const auto count = [&](DataType type) {
    return std::ranges::count(types, type, &TypeInFile::type);
  };
  if (count(types[0].type) == std::ssize(types)) {
    column.type = types[0].type;
  } else if (count(kTimestamp) > 0) {
    column.type = kTimestamp;
  } else if (count(kDouble) > 0) {
    // A number that a DOUBLE would change is refused when it is read.
    column.type = kDouble;
  } else {
    const auto longest = std::ranges::max_element(types, {}, &TypeInFile::whole_digits);
    const auto finest =
        std::ranges::max_element(types, {}, [](const TypeInFile& in) { return in.type.scale; });
    const int precision = longest->whole_digits + finest->type.scale;
    if (precision > kMaxPrecision)
      return conflict(*std::min(longest, finest), *std::max(longest, finest));
    column.type = DataType::Decimal(precision, finest->type.scale);
  }
}

void TypeColumn(Files files, MatchedColumn& column) {
  std::vector<TypeInFile> types;
  for (size_t i = 0; i < files.size(); ++i) {
    if (column.fields[i] == MatchedColumn::kAbsent) continue;
    const ParquetFile::Field& field = files[i]->fields()[column.fields[i]];
    if (!field.type) {
      column.unsupported.emplace(
          ErrorCategory::kUnsupported, fmt::format("in '{}', {}", files[i]->path(), field.refusal),
          std::nullopt, "name the other columns, or leave it out with * EXCLUDE");
      return;
    }
    if (field.has_values())
      types.push_back({files[i].get(), field.type->type, WholeDigitsOf(*field.type)});
  }
  if (!types.empty()) ChooseType(types, column);
}

}  // namespace

std::vector<MatchedColumn> MatchColumns(Files files) {
  std::vector<MatchedColumn> columns;
  absl::flat_hash_map<std::string, size_t> by_name;
  for (size_t file = 0; file < files.size(); ++file) {
    const std::vector<ParquetFile::Field>& fields = files[file]->fields();
    std::vector<int> unmatched;
    for (int i = 0; i < std::ssize(fields); ++i) {
      if (const auto same = by_name.find(fields[i].name); same != by_name.end()) {
        columns[same->second].fields[file] = i;
      } else {
        unmatched.push_back(i);
      }
    }
    // A name whose case has changed is still that column's, as it is in SQL.
    const auto earlier = std::ssize(columns);
    for (const int i : unmatched) {
      const auto alike = std::find_if(columns.begin(), columns.begin() + earlier,
                                      [&](const MatchedColumn& column) {
                                        return column.fields[file] == MatchedColumn::kAbsent &&
                                               EqualsIgnoringCase(column.name, fields[i].name);
                                      });
      if (alike != columns.begin() + earlier) {
        alike->fields[file] = i;
        continue;
      }
      by_name[fields[i].name] = columns.size();
      columns.push_back({fields[i].name, std::vector(files.size(), MatchedColumn::kAbsent)});
      columns.back().fields[file] = i;
    }
  }
  for (MatchedColumn& column : columns) TypeColumn(files, column);
  return columns;
}

}  // namespace qe::parquet
