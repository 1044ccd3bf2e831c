#include "fuzz/generator/databases.h"

#include <algorithm>

#include "engine/session/row_constraints.h"
#include "engine/sql/binding/binder.h"
#include "engine/types/packed.h"
#include "engine/types/value_text.h"
#include "fuzz/generator/typed_values.h"

namespace qe::fuzz {
namespace {

void CollectConstants(const ScalarExpr& expr, std::vector<TypedValue>& found) {
  if (const Value* value = expr.AsLiteral(); value != nullptr && !value->is_null())
    found.push_back({*value, expr.type()});
  for (const ScalarExpr& arg : expr.args()) CollectConstants(arg, found);
}

void CollectConstants(const Operator& plan, std::vector<TypedValue>& found) {
  ForEachOperator(plan, [&](const Operator& op) {
    ForEachExpr(op, [&](const ScalarExpr& expr) { CollectConstants(expr, found); });
  });
}

// Values that may well pass the table's checks: their constants, text of those lengths, and the
// table's first rows.
void CollectValuesForChecks(const Table& table, std::vector<TypedValue>& found) {
  constexpr Int128 kLongestText = 64;
  constexpr uint64_t kRowsTaken = 3;
  const TableSchema& schema = *table.schema();
  for (const std::string& text : schema.checks) {
    const sql::BoundCheck check = sql::BindCheck(table.schema(), text);
    std::vector<TypedValue> constants;
    CollectConstants(*check.condition, constants);
    for (const auto& [value, type] : constants) {
      found.push_back({value, type});
      if (type == kBigint && Range{0, kLongestText}.Contains(value.integer()))
        found.push_back({Value::String(std::string(value.integer(), 'a')), kVarchar});
    }
    for (uint64_t row = 0; row < std::min(table.rows(), kRowsTaken); ++row) {
      for (const size_t column : check.columns) {
        const Value value = table.At(row, std::array{column})[0];
        if (!value.is_null()) found.push_back({value, schema.columns[column].type.Computed()});
      }
    }
  }
}

// The value, and what lies just beside it: `<` and `<=` differ only there.
std::vector<Value> Neighbourhood(const Value& value, DataType type) {
  if (type == kDouble)
    return {value, Value::Double(value.real() - 0.5), Value::Double(value.real() + 0.5)};
  if (type == kVarchar) {
    std::string matching = value.string();  // If it is a LIKE pattern.
    std::erase(matching, '%');
    return {value, Value::String(matching), Value::String(matching + 'a'),
            Value::String('a' + matching)};
  }
  std::vector<Value> values = {value};
  if (!IsHeldAsInteger(type)) return values;
  for (const Int128 other : {value.integer() - 1, value.integer() + 1}) {
    if (type != kInterval && RangeOf(type).Contains(other)) values.push_back(Value::Integer(other));
  }
  return values;
}

std::vector<Value> PoolOf(DataType type, const std::vector<TypedValue>& constants) {
  std::vector<Value> pool;
  const auto add = [&](const Value& value) {
    if (std::ranges::count(pool, value) == 0) pool.push_back(value);
  };
  std::ranges::for_each(OrdinaryValues(type), add);
  for (const auto& [constant, its_type] : constants) {
    if ((type == kVarchar) != (its_type == kVarchar)) continue;
    std::string text = FormatValue(constant, its_type);
    if (type.kind == TypeKind::kBigint) text = text.substr(0, text.find('.'));
    if (type == kDate) text = text.substr(0, text.find_first_of("T "));
    if (const std::optional<Value> value = ParseValue(text, type))
      std::ranges::for_each(Neighbourhood(*value, type), add);
  }
  return pool;
}

}  // namespace

Table TableRows::ToTable() const {
  ColumnarBatch batch = EmptyBatchFor(*schema);
  for (const Row& row : rows) batch.PushRow(row);
  return Table(*schema).WithRows(std::move(batch));
}

bool DropRowThatBreaksConstraint(Database& database) {
  const Tables tables = TablesOf(database);
  std::optional<BrokenRow> broken;
  for (const auto& [name, table] : tables.by_name) {
    if (const auto violation = ConstraintChecker().FindViolation(table))
      broken = {name, *violation};
  }
  ThreadPool one_thread(1);
  if (!broken) broken = FindBrokenRow(tables, one_thread);
  for (TableRows& table : database) {
    if (broken && table.schema->name == broken->table)
      table.rows.erase(table.rows.begin() + broken->violation.row);
  }
  return broken.has_value();
}

void DropBrokenRows(Database& database) {
  while (DropRowThatBreaksConstraint(database)) {
  }
}

Database RowsIn(const Tables& tables) {
  Database database;
  for (const auto& [name, table] : tables.by_name) {
    Rows& rows = database.emplace_back(TableRows{table.schema()}).rows;
    table.ForEachRow([&](const std::vector<Value>& row) {
      rows.push_back(row);
      return true;
    });
  }
  return database;
}

Tables TablesOf(const Database& database) {
  Tables tables;
  for (const TableRows& table : database)
    tables.by_name.emplace(table.schema->name, table.ToTable());
  return tables;
}

// A nested value is empty, or has its parts' first few ordinary values.
std::vector<Value> OrdinaryValues(DataType type) {
  constexpr size_t kMostValues = 5;
  std::vector<Value> values;
  for (const std::string_view text : SampleTexts(type.kind)) {
    const std::optional<Value> value = ParseValue(text, type);
    if (value && values.size() < kMostValues) values.push_back(*value);
  }
  if (!IsNested(type)) return type == kNullType ? std::vector{Value()} : values;
  const bool is_struct = type.kind == TypeKind::kStruct;
  std::array<Packer, 3> packed;
  for (size_t part = 0; part < (is_struct ? type.fields().size() : 2); ++part) {
    const DataType of = TypeOfItem(type, part);
    const std::vector<Value> parts = OrdinaryValues(of);
    for (size_t i = 0; i < packed.size(); ++i) {
      if (is_struct || (part < i && part < parts.size()))
        packed[i].Add(Item::Of(parts[is_struct ? i % parts.size() : part], of));
    }
  }
  for (const Packer& items : packed) values.push_back(Value::String(items.packed()));
  return values;
}

std::vector<size_t> ColumnsReferredTo(const ForeignKey& key, const TableSchema& parent) {
  std::vector<size_t> ordinals;
  ordinals.reserve(key.parent_columns.size());
  for (const std::string& name : key.parent_columns) {
    ordinals.push_back(std::ranges::find(parent.columns, name, &ColumnDefinition::name) -
                       parent.columns.begin());
  }
  return ordinals;
}

Value SimplestValue(DataType type) { return PoolOf(type, {}).front(); }

DatabaseGenerator::DatabaseGenerator(const Tables& tables, std::span<const OperatorPtr> plans,
                                     std::vector<TypedValue> constants) {
  for (const OperatorPtr& plan : plans) CollectConstants(*plan, constants);
  for (const auto& [name, table] : tables.by_name) CollectValuesForChecks(table, constants);
  for (const auto& [name, table] : tables.by_name) {
    schemas_.push_back(table.schema());
    for (const ColumnDefinition& column : table.schema()->columns)
      pools_[NameOf(column.type)] = PoolOf(column.type, constants);
  }
}

Database DatabaseGenerator::Generate(Entropy& entropy, size_t attempt) const {
  // A few values of each type for the whole database, so that joins find partners.
  std::map<std::string, std::vector<Value>> chosen;
  for (const auto& [type, pool] : pools_) {
    for (size_t count = entropy.Between(2, 5); count > 0; --count)
      chosen[type].push_back(entropy.Pick(pool));
  }
  const size_t most_rows = attempt % 100 == 99 ? 16 : std::min<size_t>(2 + attempt / 200, 6);
  const size_t null_chance = 15 * entropy.Below(3);
  Database database;
  for (const TableSchemaPtr& schema : schemas_) {
    TableRows& table = database.emplace_back(TableRows{schema});
    for (size_t count = entropy.Below(most_rows + 1); count > 0; --count) {
      Row& row = table.rows.emplace_back();
      for (const ColumnDefinition& column : schema->columns) {
        const bool is_null = !column.not_null && entropy.Percent(null_chance);
        row.push_back(is_null ? Value() : entropy.Pick(chosen.at(NameOf(column.type))));
      }
    }
  }
  const auto is_constrained = [](const TableSchemaPtr& table) {
    return !table->unique_keys.empty() || !table->foreign_keys.empty() || !table->checks.empty();
  };
  if (std::ranges::any_of(schemas_, is_constrained)) DropBrokenRows(database);
  return database;
}

}  // namespace qe::fuzz
