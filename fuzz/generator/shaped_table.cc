#include "fuzz/generator/shaped_table.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_replace.h"
#include "fmt/core.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "fuzz/generator/literals.h"

namespace qe::fuzz {
namespace {

// A number from 0 up to `count` for each row, from which a value is made.
struct Ordinal {
  std::string sql;
  size_t count;
};

Ordinal ShapedOrdinal(Entropy& entropy, size_t rows) {
  // A dictionary's codes grow from one byte to two at 256 entries.
  const size_t count = entropy.Pick(std::array<size_t, 9>{2, 5, 17, 40, 255, 256, 257, rows, rows});
  const size_t run = std::max<size_t>(rows / count, 1);
  switch (entropy.Below(6)) {
    case 0: return {fmt::format("(# / {} % {})", run, count), count};
    case 1: return {fmt::format("({} - # / {} % {})", count - 1, run, count), count};
    case 2: return {fmt::format("(# / {} * 7919 % {})", entropy.Between(2, 40), count), count};
    case 3:
      return {fmt::format("(CASE WHEN # * 31 % 10 < 8 THEN 1 ELSE # % {} END)", count), count};
    case 4: return {fmt::format("(# % {})", count), count};
    default: return {fmt::format("(# * 7919 % {})", count), count};
  }
}

// The values lie at both ends of a span that just fits, or just misses, a width of codes or keys.
std::string ShapedInteger(Entropy& entropy, const Ordinal& ordinal) {
  const bool is_dense = entropy.Percent(40);
  const int64_t step = entropy.Pick(std::array{1, 1, 3, 100, 70000});
  const int bits = entropy.Pick(std::array{8, 8, 16, 16, 31, 32, 32, 33, 63, 64});
  const Int128 edge = std::min<Int128>((Int128{1} << bits) - entropy.Below(2), UINT64_MAX);
  const Int128 span = is_dense ? Int128{ordinal.count} * step : edge;
  const Int128 low = std::clamp<Int128>(
      entropy.Pick(std::array<Int128, 7>{0, 0, 1, -span / 2, 1'000'000'000, INT64_MIN, INT64_MAX}),
      INT64_MIN, INT64_MAX - span);
  if (is_dense) return fmt::format("({} + {} * {})", low, ordinal.sql, step);
  const std::string inward = fmt::format("{} / 2 * {} % {}", ordinal.sql, step, span / 2);
  return fmt::format("(CASE WHEN {} % 2 = 0 THEN {} + {} ELSE {} - {} END)", ordinal.sql, low,
                     inward, low + span, inward);
}

// Text is inline up to 12 bytes, packed in a key up to 7, sorted 7 bytes at a time and hashed 16.
std::string ShapedText(Entropy& entropy, const Ordinal& ordinal) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzabcdefghijklmn";
  constexpr std::array<size_t, 14> kLengths = {0, 0, 2, 4, 5, 6, 7, 9, 11, 12, 14, 16, 27, 40};
  const std::string_view prefix = kLetters.substr(0, entropy.Pick(kLengths));
  const std::string suffix = entropy.OneOf({"", "", "", "é", "-ab", " and a long shared suffix"});
  const std::string& k = ordinal.sql;
  const std::array middles = {
      fmt::format("CAST({} AS VARCHAR)", k), fmt::format("lpad(CAST({} AS VARCHAR), 4, '0')", k),
      fmt::format("repeat('a', {} % 23)", k), fmt::format("chr(1 + {} % 300)", k)};
  return fmt::format("('{}' || {} || '{}')", prefix, entropy.Pick(middles), suffix);
}

std::string ShapedDouble(Entropy& entropy, const Ordinal& ordinal) {
  const std::string value =
      fmt::format("CAST({} - {} AS DOUBLE) * {}", ordinal.sql, ordinal.count / 2,
                  entropy.OneOf({"25e-2", "1e-1", "-1e0", "1e-310", "1e304"}));
  if (!entropy.Percent(30)) return '(' + value + ')';
  return Cat(
      {"(CASE # % 41 WHEN 5 THEN -0e0 WHEN 9 THEN CAST('NaN' AS DOUBLE) WHEN 17 THEN "
       "CAST('-inf' AS DOUBLE) ELSE ",
       value, " END)"});
}

std::string ShapedValue(Entropy& entropy, TypeKind kind, size_t rows) {
  const Ordinal ordinal = ShapedOrdinal(entropy, rows);
  const std::string& k = ordinal.sql;
  switch (kind) {
    case TypeKind::kBoolean: return Cat({"(", k, " % 2 = 0)"});
    case TypeKind::kBigint: return ShapedInteger(entropy, ordinal);
    case TypeKind::kDouble: return ShapedDouble(entropy, ordinal);
    case TypeKind::kVarchar: return ShapedText(entropy, ordinal);
    case TypeKind::kDecimal:
      return Cat(
          {"CAST(",
           entropy.OneOf({"0.00", "-1.28", "92233720368547757.00", "-184467440737095517.00"}),
           " + ", k, entropy.OneOf({" * 0.01", " * 2.57", " * 1000000000000000.00"}), " AS ",
           TypeName(kind), ")"});
    case TypeKind::kDate:
      return Cat({"(DATE ", entropy.OneOf({"'1969-12-01'", "'1899-12-20'", "'2023-12-25'"}), " + ",
                  k, entropy.OneOf({"", " * 31", " * 257"}), ")"});
    case TypeKind::kTimestamp:
      return Cat({"to_timestamp_micros(", entropy.OneOf({"-1000", "1709164799999900"}), " + ", k,
                  entropy.OneOf({"", " * 1000000", " * 86399999999"}), ")"});
    case TypeKind::kTimestampNs:
    case TypeKind::kTimestampTz:
    case TypeKind::kTimestampTzNs:
    case TypeKind::kTime:
    case TypeKind::kBlob:
    case TypeKind::kUuid:
    case TypeKind::kList:
    case TypeKind::kStruct:
    case TypeKind::kMap:
    case TypeKind::kNull: FailInvariant("only the typed lanes have this kind");
    case TypeKind::kInterval: break;
  }
  return Cat(
      {"CAST(", k, " || ", entropy.OneOf({"' days'", "' hours'", "' months'"}), " AS INTERVAL)"});
}

std::string WithRow(const std::string& formula, const std::string& row) {
  return absl::StrReplaceAll(formula, {{"#", row}});
}

}  // namespace

ShapedTable::ShapedTable(Entropy& entropy, size_t most_rows)
    : rows_(entropy.Between(most_rows / 4, most_rows)) {
  using enum TypeKind;
  if (entropy.Percent(10)) rows_ *= 8;
  // A segment is merged into the one before unless that is more than twice as long.
  for (size_t rest = rows_, more = entropy.Below(3); more > 0; --more)
    ends_.push_back(rows_ - (rest /= 4));
  ends_.push_back(rows_);
  constexpr std::array kOthers = {kBigint, kVarchar, kDouble,    kDouble,  kDecimal, kDecimal,
                                  kDate,   kDate,    kTimestamp, kBoolean, kInterval};
  kinds_ = {kBigint, kVarchar, entropy.Pick(kOthers), entropy.Pick(kOthers)};
  for (const TypeKind kind : kinds_) {
    std::string value = ShapedValue(entropy, kind, rows_);
    if (entropy.Percent(35)) {
      const std::string last_segment = fmt::format("# < {}", rows_ - rows_ / 4);
      value = Cat({"(CASE WHEN ", entropy.OneOf({"# % 7 <> 3", "# > 0", last_segment}), " THEN ",
                   value, " END)"});
    }
    formulas_.push_back(std::move(value));
  }
}

RandomTable ShapedTable::Named(std::string name) const {
  RandomTable table{std::move(name)};
  for (const TypeKind kind : kinds_)
    table.columns.push_back({ColumnName(table.columns.size()), kind});
  return table;
}

std::string ShapedTable::Definition(const std::string& name) const {
  return absl::StrReplaceAll(Named(name).Script(), {{"CREATE", "CREATE OR REPLACE"}});
}

std::string ShapedTable::SelectAt(const std::string& series) const {
  size_t column = 0;
  const auto item = [&](const std::string& formula) {
    return Cat({WithRow(formula, "i"), " AS ", ColumnName(column++)});
  };
  return Cat(
      {"SELECT ", Joined(formulas_, ", ", item), " FROM generate_series(", series, ") AS g(i)"});
}

std::vector<std::string> ShapedTable::Parts() const {
  std::vector<std::string> parts;
  parts.reserve(ends_.size());
  for (size_t i = 0; i < ends_.size(); ++i)
    parts.push_back(SelectAt(fmt::format("{}, {}", i == 0 ? 0 : ends_[i - 1], ends_[i] - 1)));
  return parts;
}

std::string ShapedTable::Script() const {
  std::string script = Definition("big");
  for (const std::string& part : Parts()) script += "INSERT INTO big " + part + ";\n";
  return script;
}

std::string ShapedTable::ScriptOfFew(Entropy& entropy) const {
  const size_t count = entropy.Between(3, 24);
  const size_t step = entropy.Percent(50) ? 1 : 1 + rows_ * 5 / 4 / count;
  const size_t first = step == 1 ? entropy.Below(rows_) : entropy.Below(2);
  return Cat({Definition("few"), "INSERT INTO few ",
              SelectAt(fmt::format("{}, {}, {}", first, first + (count - 1) * step, step)), ";\n"});
}

std::string ShapedTable::SomeValue(Entropy& entropy, size_t column) const {
  return WithRow(formulas_[column],
                 std::to_string(entropy.Percent(30) ? entropy.Below(3) : entropy.Below(rows_)));
}

}  // namespace qe::fuzz
