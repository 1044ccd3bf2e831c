#include "engine/io/parquet/columns.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

#include "engine/base/text.h"
#include "engine/types/timestamps.h"

namespace qe::parquet {
namespace {

// A column in one file, or some part of it.
struct TypeInFile {
  const ParquetFile* file;
  DataType of_column;
  const ArrowType* arrow;

  DataType type() const { return arrow->type; }
  TypeInFile Child(size_t index) const { return {file, of_column, &arrow->children[index]}; }
  // For a number, the most digits that it has before the point.
  int WholeDigits() const {
    if (type() != kBigint) return type().precision - type().scale;
    return arrow->bytes == 1 ? 3 : arrow->bytes == 2 ? 5 : arrow->bytes == 4 ? 10 : 19;
  }
};
using TypesInFiles = std::vector<TypeInFile>;

// What CommonType throws.
struct TypeConflict {
  TypeInFile first;
  TypeInFile second;
};

bool CanShareType(DataType a, DataType b) {
  const auto is_time = [](DataType type) { return type == kDate || IsTimestamp(type); };
  const auto is_string = [](DataType type) { return type == kVarchar || type == kBlob; };
  return a.kind == b.kind || (IsNumeric(a) && IsNumeric(b)) || (is_time(a) && is_time(b)) ||
         (is_string(a) && is_string(b));
}

DataType CommonType(TypesInFiles types);

DataType CommonNumber(const TypesInFiles& types) {
  // A number that a DOUBLE would change is refused when it is read.
  if (std::ranges::count(types, kDouble, &TypeInFile::type) > 0) return kDouble;
  const auto longest = std::ranges::max_element(types, {}, &TypeInFile::WholeDigits);
  const auto finest =
      std::ranges::max_element(types, {}, [](const TypeInFile& in) { return in.type().scale; });
  const int precision = longest->WholeDigits() + finest->type().scale;
  if (precision > kMaxPrecision)
    throw TypeConflict{*std::min(longest, finest), *std::max(longest, finest)};
  return DataType::Decimal(precision, finest->type().scale);
}

// Beside a zoned timestamp, one without a zone is taken to be in UTC, as an INT96 is meant.
DataType CommonTime(const TypesInFiles& types) {
  const auto any = [&](auto test) { return std::ranges::any_of(types, test, &TypeInFile::type); };
  const TimeZone* zone = types[0].type().zone();
  const bool has_other_zone = any([&](DataType type) { return type.zone() != zone; });
  return TimestampType(any(IsZoned), any(CountsNanoseconds))
      .InZone(has_other_zone ? nullptr : zone);
}

DataType CommonStruct(const TypesInFiles& types) {
  std::vector<StructField> fields;
  absl::flat_hash_map<std::string, TypesInFiles> by_name;
  for (const TypeInFile& in : types) {
    for (size_t i = 0; i < in.arrow->children.size(); ++i) {
      const StructField& field = in.type().fields()[i];
      TypesInFiles& own = by_name[field.name];
      if (own.empty()) fields.push_back(field);
      own.push_back(in.Child(i));
    }
  }
  for (StructField& field : fields) field.type = CommonType(by_name[field.name]);
  return DataType::Struct(std::move(fields));
}

DataType CommonChild(TypesInFiles types, std::initializer_list<size_t> path) {
  for (const size_t index : path) {
    for (TypeInFile& in : types) in = in.Child(index);
  }
  return CommonType(std::move(types));
}

DataType CommonType(TypesInFiles types) {
  std::erase_if(types, [](const TypeInFile& in) { return in.type() == kNullType; });
  if (types.empty()) return kNullType;
  const DataType first = types[0].type();
  for (const TypeInFile& other : types) {
    if (!CanShareType(first, other.type())) throw TypeConflict{types[0], other};
  }
  if (std::ranges::count(types, first, &TypeInFile::type) == std::ssize(types)) return first;
  if (first.kind == TypeKind::kStruct) return CommonStruct(types);
  if (first.kind == TypeKind::kList) return DataType::List(CommonChild(types, {0}));
  if (first.kind == TypeKind::kMap)
    return DataType::Map(CommonChild(types, {0, 0}), CommonChild(types, {0, 1}));
  if (IsHeldAsBytes(first)) return kBlob;
  return IsNumeric(first) ? CommonNumber(types) : CommonTime(types);
}

void ChooseType(TypesInFiles types, MatchedColumn& column) try {
  column.type = CommonType(std::move(types));
} catch (const TypeConflict& conflict) {
  const auto& [a, b] = conflict;
  column.conflict.emplace(
      ErrorCategory::kInput,
      fmt::format("column {} is {} in '{}', but {} in '{}'", QuoteBriefly(column.name),
                  NameOf(a.of_column), a.file->path(), NameOf(b.of_column), b.file->path()),
      std::nullopt, "give it one type with the option types, or leave it out with * EXCLUDE");
}

void TypeColumn(Files files, MatchedColumn& column) {
  TypesInFiles types;
  for (size_t i = 0; i < files.size(); ++i) {
    if (column.fields[i] == MatchedColumn::kAbsent) continue;
    const ParquetFile::Field& field = files[i]->fields()[column.fields[i]];
    if (!field.type) {
      column.unsupported.emplace(
          ErrorCategory::kUnsupported, fmt::format("in '{}', {}", files[i]->path(), field.refusal),
          std::nullopt, "name the other columns, or leave it out with * EXCLUDE");
      return;
    }
    if (field.has_values()) types.push_back({files[i].get(), field.type->type, &*field.type});
  }
  if (!types.empty()) ChooseType(std::move(types), column);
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
