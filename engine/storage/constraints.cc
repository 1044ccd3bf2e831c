#include "engine/storage/constraints.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// The number of the first row from `begin` on that passes test(segment, row in it, number).
template <typename Test>
std::optional<uint64_t> FindRow(const Table& table, uint64_t begin, Test test) {
  uint64_t first = 0;
  for (const SegmentPtr& segment : table.segments()) {
    for (size_t row = std::max(begin, first) - first; row < segment->rows; ++row) {
      if (test(*segment, row, first + row)) return first + row;
    }
    first += segment->rows;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Violation> ConstraintChecker::FindViolation(const Table& table) {
  std::optional<Violation> violation = FindNull(table);
  hashes_.resize(table.schema()->unique_keys.size());
  for (size_t key = 0; key < hashes_.size() && !violation; ++key)
    violation = FindDuplicate(table, key);
  if (!violation) passed_rows_ = table.rows();
  return violation;
}

std::optional<Violation> ConstraintChecker::FindNull(const Table& table) const {
  const TableSchema& schema = *table.schema();
  for (size_t i = 0; i < schema.columns.size(); ++i) {
    if (!schema.columns[i].not_null || schema.statistics->columns[i].nulls == 0) continue;
    const auto is_null = [&](const Segment& segment, size_t row, uint64_t) {
      return segment.columns[i].At(row).is_null();
    };
    return Violation{*FindRow(table, passed_rows_, is_null),
                     fmt::format("column '{}' cannot be NULL", schema.columns[i].name)};
  }
  return std::nullopt;
}

std::optional<Violation> ConstraintChecker::FindDuplicate(const Table& table, size_t key) {
  const TableSchema& schema = *table.schema();
  const std::vector<size_t>& ordinals = schema.unique_keys[key];
  std::vector<Value> values;
  const auto has_those_values = [&](const Segment& segment, size_t row, uint64_t) {
    return std::ranges::equal(ordinals, values, {}, [&](size_t ordinal) {
      return segment.columns[ordinal].At(row).Canonical();
    });
  };
  const auto repeats = [&](const Segment& segment, size_t row, uint64_t number) {
    uint64_t hash = 0;
    values.clear();
    for (const size_t ordinal : ordinals) {
      values.push_back(segment.columns[ordinal].At(row).Canonical());
      if (values.back().is_null()) return false;
      hash = HashCombine(hash, values.back().Hash());
    }
    return !hashes_[key].insert(hash).second && FindRow(table, 0, has_those_values) != number;
  };
  const std::optional<uint64_t> row = FindRow(table, passed_rows_, repeats);
  if (!row) return std::nullopt;

  std::vector<std::string> parts;
  for (size_t i = 0; i < ordinals.size(); ++i) {
    const ColumnDefinition& column = schema.columns[ordinals[i]];
    const std::string text = FormatValue(values[i], column.type);
    parts.push_back(column.name + " = " + (column.type == kVarchar ? QuoteBriefly(text) : text));
  }
  return Violation{*row, fmt::format("table '{}' already has a row with {}", schema.name,
                                     Joined(parts, " and "))};
}

}  // namespace qe
