#include "engine/storage/constraints.h"

#include <algorithm>

#include "fmt/core.h"

#include "engine/base/error.h"
#include "engine/base/hash.h"
#include "engine/base/text.h"
#include "engine/types/value_text.h"

namespace qe {
namespace {

// Values that SQL calls equal, such as 0.0 and -0.0, come out the same.
std::vector<Value> KeyValuesAt(const Table& table, uint64_t row, std::span<const size_t> columns) {
  std::vector<Value> values = table.At(row, columns);
  for (Value& value : values) value = value.Canonical();
  return values;
}

std::optional<Violation> FindNull(const Table& table, uint64_t begin) {
  const TableSchema& schema = *table.schema();
  for (size_t i = 0; i < schema.columns.size(); ++i) {
    if (!schema.columns[i].not_null || schema.statistics->columns[i].nulls == 0) continue;
    uint64_t row = begin;
    while (!table.At(row, std::array{i})[0].is_null()) ++row;
    return Violation{row, fmt::format("column '{}' cannot be NULL", schema.columns[i].name)};
  }
  return std::nullopt;
}

}  // namespace

std::string DescribeValues(const TableSchema& table, std::span<const size_t> columns,
                           const std::vector<Value>& values) {
  std::vector<std::string> parts;
  for (size_t i = 0; i < columns.size(); ++i) {
    const ColumnDefinition& column = table.columns[columns[i]];
    const std::string text = values[i].is_null() ? "NULL" : FormatValue(values[i], column.type);
    parts.push_back(column.name + " = " +
                    (column.type == kVarchar && !values[i].is_null() ? QuoteBriefly(text) : text));
  }
  return Joined(parts, " and ");
}

std::optional<Violation> ConstraintChecker::FindViolation(const Table& table, uint64_t begin) {
  std::optional<Violation> violation = FindNull(table, begin);
  rows_by_hash_.resize(table.schema()->unique_keys.size());
  for (size_t key = 0; key < rows_by_hash_.size() && !violation; ++key)
    violation = FindDuplicate(table, key, begin);
  return violation;
}

uint64_t ConstraintChecker::SerialOf(uint64_t row) const {
  // So many of the remaining rows come before a removed one: its serial number, less its index.
  const auto is_before = [&](const uint64_t& serial) {
    return serial - (&serial - removed_.data()) <= row;
  };
  return row + (std::ranges::partition_point(removed_, is_before) - removed_.begin());
}

std::optional<uint64_t> ConstraintChecker::RowOf(uint64_t serial) const {
  const auto next = std::ranges::lower_bound(removed_, serial);
  if (next != removed_.end() && *next == serial) return std::nullopt;
  return serial - (next - removed_.begin());
}

void ConstraintChecker::NoteRemoved(std::span<const uint64_t> rows) {
  if (rows_by_hash_.empty()) return;
  CountedVector<uint64_t> serials(rows.size());
  std::ranges::transform(rows, serials.begin(), [&](uint64_t row) { return SerialOf(row); });
  const auto added = removed_.insert(removed_.end(), serials.begin(), serials.end());
  std::ranges::inplace_merge(removed_, added);
}

ConstraintChecker::Lookup ConstraintChecker::Find(const Table& table, size_t key,
                                                  const std::vector<Value>& values,
                                                  uint64_t end) const {
  uint64_t hash = 0;
  for (const Value& value : values) hash = HashCombine(hash, value.Hash());
  for (;; ++hash) {
    const auto entry = rows_by_hash_[key].find(hash);
    if (entry == rows_by_hash_[key].end()) return {false, hash};
    const std::optional<uint64_t> row = RowOf(entry->second);
    if (row && *row < end && KeyValuesAt(table, *row, table.schema()->unique_keys[key]) == values)
      return {true, hash};
  }
}

std::optional<Violation> ConstraintChecker::FindDuplicate(const Table& table, size_t key,
                                                          uint64_t begin) {
  const TableSchema& schema = *table.schema();
  for (uint64_t row = begin; row < table.rows(); ++row) {
    const std::vector<Value> values = KeyValuesAt(table, row, schema.unique_keys[key]);
    if (std::ranges::any_of(values, &Value::is_null)) continue;
    const Lookup lookup = Find(table, key, values, row);
    if (lookup.found) {
      return Violation{row, fmt::format("table '{}' already has a row with {}", schema.name,
                                        DescribeValues(schema, schema.unique_keys[key], values))};
    }
    rows_by_hash_[key].emplace(lookup.free_hash, SerialOf(row));
  }
  return std::nullopt;
}

std::optional<Violation> ConstraintChecker::FindOrphan(const Table& child, uint64_t begin,
                                                       const ForeignKey& foreign,
                                                       const Table& parent) const {
  const TableSchema& schema = *parent.schema();
  const std::optional<size_t> key = FindKeyOf(schema, foreign.parent_columns);
  std::vector<size_t> columns;  // The child's, in the order of the parent's key.
  for (size_t i = 0; key && i < foreign.columns.size(); ++i) {
    const ColumnDefinition& referenced = schema.columns[schema.unique_keys[*key][i]];
    const size_t column =
        foreign.columns[std::ranges::find(foreign.parent_columns, referenced.name) -
                        foreign.parent_columns.begin()];
    if (CanReferTo(child.schema()->columns[column], referenced)) columns.push_back(column);
  }
  if (columns.size() != foreign.columns.size()) {
    Fail(ErrorCategory::kInput, std::nullopt,
         "table '{}' refers to ({}) of '{}', which has no key of those columns and types",
         child.schema()->name, Joined(foreign.parent_columns, ", "), schema.name);
  }
  for (uint64_t row = begin; row < child.rows(); ++row) {
    const std::vector<Value> values = KeyValuesAt(child, row, columns);
    if (std::ranges::any_of(values, &Value::is_null) ||
        Find(parent, *key, values, parent.rows()).found)
      continue;
    return Violation{
        row, fmt::format("a row of '{}' needs a row of '{}' with {}", child.schema()->name,
                         schema.name, DescribeValues(schema, schema.unique_keys[*key], values))};
  }
  return std::nullopt;
}

}  // namespace qe
