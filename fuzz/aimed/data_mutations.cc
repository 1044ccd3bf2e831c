#include <algorithm>

#include "fuzz/aimed/mutations.h"

namespace qe::fuzz {
namespace {

// A value on which arithmetic fails, or which equals another and yet differs from it.
Value HazardousValue(Entropy& entropy, DataType type) {
  if (type == kDouble) return Value::Double(entropy.Pick(std::array{0.0, -0.0}));
  if (type != kBigint) return SimplestValue(type);
  return Value::Integer(entropy.Pick(std::array<int64_t, 4>{0, INT64_MAX, INT64_MIN, -INT64_MAX}));
}

}  // namespace

void MutateDefinition(Entropy& entropy, Database& database) {
  if (database.empty()) return;
  TableRows& table = database[entropy.Below(database.size())];
  TableSchema schema = *table.schema;
  const size_t column = entropy.Below(schema.columns.size());
  schema.primary_key.reset();
  for (TableRows& other : database) {
    // A changed table may no longer have the key that these refer to.
    TableSchema without = *other.schema;
    without.foreign_keys.clear();
    other.schema = std::make_shared<const TableSchema>(std::move(without));
  }
  schema.foreign_keys.clear();
  switch (entropy.Below(5)) {
    case 0: schema.columns[column].not_null = !schema.columns[column].not_null; break;
    case 1: schema.unique_keys.clear(); break;
    case 2:
      if (schema.columns[column].type != kBigint) break;
      schema.columns[column] = {schema.columns[column].name, kDouble,
                                schema.columns[column].not_null};
      schema.checks.clear();
      for (Row& row : table.rows) {
        if (!row[column].is_null())
          row[column] = Value::Double(static_cast<double>(row[column].integer()));
      }
      break;
    default:
      schema.unique_keys = {{column}};
      if (const size_t second = entropy.Below(schema.columns.size()); second != column)
        schema.unique_keys[0].push_back(second);
      for (const size_t part : schema.unique_keys[0])
        schema.columns[part].not_null = entropy.Percent(80);
  }
  table.schema = std::make_shared<const TableSchema>(std::move(schema));
  DropBrokenRows(database);
}

void MutateRows(Entropy& entropy, const OperatorPtr& plan, const Tables& tables,
                Database& database) {
  constexpr size_t kAttemptWithSixRows = 800;
  if (entropy.Percent(75))
    database = DatabaseGenerator(tables, std::array{plan}).Generate(entropy, kAttemptWithSixRows);
  bool is_changed = false;
  for (TableRows& table : database) {
    for (size_t column = 0; column < table.schema->columns.size(); ++column) {
      const DataType type = table.schema->columns[column].type;
      if (table.rows.empty() || !entropy.Percent(type == kDouble ? 70 : 15)) continue;
      for (size_t count = entropy.Between(1, 3); count > 0; --count) {
        Row& row = table.rows[entropy.Below(table.rows.size())];
        row[column] = HazardousValue(entropy, type);
      }
      is_changed = true;
    }
  }
  if (is_changed) DropBrokenRows(database);
}

}  // namespace qe::fuzz
