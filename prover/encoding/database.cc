#include "prover/encoding/database.h"

#include <algorithm>

#include "prover/encoding/operators.h"

#include "engine/sql/binding/binder.h"

namespace qe::prover {
namespace {

Term HasNull(z3::context& z3, const Cells& cells) {
  Terms nulls;
  for (const Cell& cell : cells) nulls.push_back(cell.null);
  return Any(z3, nulls);
}

}  // namespace

SymbolicDatabase::SymbolicDatabase(Problem& problem, const Tables& tables, size_t most_rows,
                                   const Premises& facts)
    : problem_(problem) {
  for (const auto& [name, table] : tables.by_name) {
    schemas_[name] = table.schema();
    tables_.emplace(
        name, NewTable(*table.schema(), most_rows,
                       facts.contains(name) ? facts.at(name) : std::span<const ObservedFact>()));
  }
  for (const auto& [name, schema] : schemas_) {
    for (const ForeignKey& key : schema->foreign_keys) AssumeParents(*schema, key);
    for (const std::string& check : schema->checks) AssumeCheck(schema, check);
  }
}

Relation SymbolicDatabase::NewTable(const TableSchema& schema, size_t most_rows,
                                    std::span<const ObservedFact> facts) {
  using Kind = ObservedFact::Kind;
  Range rows{0, most_rows};
  std::vector<Range> ranges;
  std::vector<bool> not_null;
  std::vector<std::vector<size_t>> keys = schema.unique_keys;
  for (const ColumnDefinition& column : schema.columns) {
    ranges.push_back(RangeOf(column.type));
    not_null.push_back(column.not_null);
  }
  for (const ObservedFact& fact : facts) {
    if (fact.kind == Kind::kRows)
      rows = {fact.range.min, std::clamp(rows.max, fact.range.min, fact.range.max)};
    if (fact.kind == Kind::kRange) ranges[fact.column] = fact.range;
    if (fact.kind == Kind::kNotNull || fact.kind == Kind::kUnique) not_null[fact.column] = true;
    if (fact.kind == Kind::kUnique) keys.push_back({fact.column});
  }

  z3::context& z3 = problem_.z3();
  Relation table = Relation::Empty(z3);
  for (Int128 row = 0; row < rows.max; ++row) {
    problem_.Spend(schema.columns.size() * table.slots.size());
    Slot slot{row < rows.min ? problem_.Boolean(true) : problem_.Fresh(z3.bool_sort()),
              {},
              problem_.Boolean(false)};
    // The rows fill the first slots, which spares the solver the same table in other slots.
    if (row > 0) problem_.Assume(Implies(slot.present, table.slots.back().present));
    for (size_t i = 0; i < schema.columns.size(); ++i) {
      const DataType type = schema.columns[i].type;
      const Term null = not_null[i] || type == kNullType ? problem_.Boolean(!not_null[i])
                                                         : problem_.Fresh(z3.bool_sort());
      const Term value = problem_.Fresh(problem_.codec().SortOf(type));
      problem_.Assume(problem_.codec().CouldBe(value, type));
      if (value.is_int()) problem_.AssumeWithin(value, ranges[i]);
      if (value.is_bool()) problem_.Assume(Within(Count(z3, {value}), ranges[i]));
      slot.cells.push_back({null, value});
    }
    table.slots.push_back(std::move(slot));
  }
  for (const std::vector<size_t>& key : keys) AssumeUnique(table, schema, key);
  return table;
}

Cells SymbolicDatabase::KeyOf(const Slot& slot, const TableSchema& schema,
                              std::span<const size_t> key) const {
  Cells cells;
  for (const size_t column : key)
    cells.push_back(Canonical(problem_, slot.cells[column], schema.columns[column].type));
  return cells;
}

void SymbolicDatabase::AssumeUnique(const Relation& rows, const TableSchema& schema,
                                    std::span<const size_t> key) {
  for (size_t later = 1; later < rows.slots.size(); ++later) {
    const Cells own = KeyOf(rows.slots[later], schema, key);
    for (const Slot& earlier : std::span(rows.slots).first(later)) {
      problem_.Assume(Or(Not(rows.slots[later].present), HasNull(rows.z3(), own),
                         Not(Identical(rows.z3(), own, KeyOf(earlier, schema, key)))));
    }
  }
}

void SymbolicDatabase::AssumeParents(const TableSchema& schema, const ForeignKey& key) {
  if (!schemas_.contains(key.parent)) return;
  const TableSchema& parent = *schemas_.at(key.parent);
  const std::vector<size_t> referenced = fuzz::ColumnsReferredTo(key, parent);
  // Equal intervals need not be the same integer, so nothing is assumed of them.
  if (std::ranges::any_of(key.columns, [&](size_t column) {
        return NeedsCanonicalForm(schema.columns[column].type);
      }))
    return;
  for (const Slot& slot : tables_.at(schema.name).slots) {
    const Cells own = KeyOf(slot, schema, key.columns);
    Terms ways = {Not(slot.present), HasNull(problem_.z3(), own)};
    for (const Slot& candidate : tables_.at(key.parent).slots) {
      ways.push_back(And(candidate.present,
                         Identical(problem_.z3(), own, KeyOf(candidate, parent, referenced))));
    }
    problem_.Assume(Any(problem_.z3(), ways));
  }
}

void SymbolicDatabase::AssumeCheck(const TableSchemaPtr& schema, const std::string& check) try {
  const Relation broken = EncodePlan(problem_, *sql::BindCheck(schema, check).is_broken, tables_);
  for (const Slot& slot : broken.slots)
    problem_.Assume(Or(Not(slot.present), slot.cells[0].null, Not(slot.cells[0].value)));
} catch (const Unencodable&) {
  return;  // The solver then considers more databases than it must, which is safe.
}

fuzz::Database SymbolicDatabase::Decode(const z3::model& model) const {
  fuzz::Database database;
  for (const auto& [name, schema] : schemas_) {
    Rows& rows = database.emplace_back(fuzz::TableRows{schema}).rows;
    for (const Slot& slot : tables_.at(name).slots) {
      if (!model.eval(slot.present, true).is_true()) break;
      Row& row = rows.emplace_back();
      for (size_t i = 0; i < slot.cells.size(); ++i) {
        const DataType type = schema->columns[i].type;
        const std::optional<Value> value = problem_.codec().Decode(model, slot.cells[i], type);
        row.push_back(value ? *value : fuzz::SimplestValue(type));
      }
    }
  }
  return database;
}

Term SymbolicDatabase::Holds(const fuzz::Database& database) const {
  Terms facts;
  for (const auto& [schema, rows] : database) {
    const std::vector<Slot>& slots = tables_.at(schema->name).slots;
    for (size_t row = 0; row < slots.size(); ++row) {
      facts.push_back(row < rows.size() ? slots[row].present : Not(slots[row].present));
      // Even the values that mean nothing are fixed, so that there is just one model.
      for (size_t i = 0; i < schema->columns.size(); ++i) {
        const DataType type = schema->columns[i].type;
        const Cell& cell = slots[row].cells[i];
        const Value value = row < rows.size() ? rows[row][i] : Value();
        const Cell fixed =
            problem_.codec().Encode(value.is_null() ? fuzz::SimplestValue(type) : value, type);
        facts.push_back(Equal(cell.value, fixed.value));
        if (row < rows.size()) facts.push_back(value.is_null() ? cell.null : Not(cell.null));
      }
    }
  }
  return All(problem_.z3(), facts);
}

Term SymbolicDatabase::DrawsFrom(const fuzz::DatabaseGenerator& generator) const {
  Terms facts;
  for (const auto& [name, schema] : schemas_) {
    for (size_t i = 0; i < schema->columns.size(); ++i) {
      const DataType type = schema->columns[i].type;
      if (IsHeldAsInteger(type) && type != kInterval) continue;
      for (const Slot& slot : tables_.at(name).slots) {
        Terms choices;
        for (const Value& value : generator.PoolFor(type))
          choices.push_back(Equal(slot.cells[i].value, problem_.codec().Encode(value, type).value));
        facts.push_back(Any(problem_.z3(), choices));
      }
    }
  }
  return All(problem_.z3(), facts);
}

}  // namespace qe::prover
