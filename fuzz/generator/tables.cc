#include "fuzz/generator/tables.h"

#include <algorithm>

#include "engine/base/text.h"
#include "fuzz/generator/constraints.h"
#include "fuzz/generator/literals.h"

namespace qe::fuzz {
namespace {

constexpr size_t kMostRows = 12;

size_t RowCount(Entropy& entropy) {
  return entropy.Percent(15) ? entropy.Below(3) : entropy.Between(3, kMostRows);
}

void AddColumn(Entropy& entropy, TypeKind kind, size_t rows, RandomTable& table) {
  RandomColumn column{ColumnName(table.columns.size()), kind};
  // Rising values are a proven key; small ones rule out overflow; no NULLs prove not-null.
  const bool rises = kind == TypeKind::kBigint && entropy.Percent(15);
  const bool extreme = entropy.Percent(30);
  const size_t null_chance = entropy.Percent(60) ? 25 : 0;
  for (size_t row = 0; row < rows; ++row) {
    if (rises) {
      column.cells.push_back(std::to_string(row));
    } else {
      column.cells.push_back(entropy.Percent(null_chance) ? "NULL"
                                                          : Literal(entropy, kind, extreme));
    }
  }
  table.columns.push_back(std::move(column));
}

RandomTable PlainTable(Entropy& entropy, size_t number) {
  RandomTable table{"t" + std::to_string(number)};
  const bool is_first = number == 0;
  const size_t rows = std::max<size_t>(RowCount(entropy), is_first ? 1 : 0);
  for (size_t i = 0, count = entropy.Between(2, 4); i < count; ++i) {
    const bool is_text = i > (is_first ? 1 : 0) && entropy.Percent(35);
    AddColumn(entropy, is_text ? TypeKind::kVarchar : TypeKind::kBigint, rows, table);
  }
  if (is_first) table.columns[1].cells[entropy.Below(rows)] = "NULL";
  return table;
}

RandomTable RandomTypedTable(Entropy& entropy, size_t number) {
  RandomTable table{"w" + std::to_string(number)};
  const size_t rows = RowCount(entropy);
  for (const TypeKind kind : {TypeKind::kBigint, TypeKind::kDouble, TypeKind::kDecimal}) {
    AddColumn(entropy, kind, rows, table);
  }
  constexpr std::array kOthers = {TypeKind::kBoolean, TypeKind::kVarchar, TypeKind::kDate,
                                  TypeKind::kTimestamp, TypeKind::kInterval};
  for (int i = 0; i < 2; ++i) AddColumn(entropy, entropy.Pick(kOthers), rows, table);
  return table;
}

RandomTable TinyTable(Entropy& entropy, size_t rows) {
  RandomTable table{"s" + std::to_string(rows)};
  for (size_t i = 0; i < 3; ++i) {
    std::vector<std::string> cells = {"1"};
    while (cells.size() < rows)
      cells.push_back(i == 0 ? std::to_string(cells.size() + 1)
                             : entropy.OneOf({"1", "2", "1", "0", "NULL"}));
    table.columns.push_back({ColumnName(i), TypeKind::kBigint, std::move(cells)});
  }
  return table;
}

}  // namespace

std::string ColumnName(size_t index) { return {static_cast<char>('a' + index)}; }

bool RandomColumn::HasNull() const { return std::ranges::count(cells, "NULL") > 0; }

std::string RandomTable::Script() const {
  const auto definition = [](const RandomColumn& column) {
    return Cat({column.name, " ", TypeName(column.kind),
                column.is_declared_not_null ? " NOT NULL" : "",
                column.default_cell.empty() ? "" : " DEFAULT ", column.default_cell});
  };
  std::string text = Cat({"CREATE TABLE ", name, " (", Joined(columns, ", ", definition),
                          constraints.empty() ? "" : ", ", Joined(constraints, ", "), ");\n"});
  const size_t rows = columns[0].cells.size();
  for (size_t row = 0; row < rows; ++row) {
    const auto cell = [row](const RandomColumn& column) {
      return column.cells[row] == column.default_cell ? "DEFAULT" : column.cells[row];
    };
    text += Cat({row == 0 ? Cat({"INSERT INTO ", name, " VALUES\n"}) : "", "  (",
                 Joined(columns, ", ", cell), row + 1 == rows ? ");\n" : "),\n"});
  }
  return text;
}

RandomTables::RandomTables(Entropy& entropy) {
  for (size_t i = 0, count = entropy.Between(2, 4); i < count; ++i)
    plain.push_back(PlainTable(entropy, i));
  for (size_t i = 0; i < 2; ++i) typed.push_back(RandomTypedTable(entropy, i));
  for (size_t rows = 1; rows <= 3; ++rows) tiny.push_back(TinyTable(entropy, rows));
  DeclareConstraints(entropy, plain);
  DeclareConstraints(entropy, typed);
}

std::string RandomTables::Script() const {
  return Joined(plain, "", &RandomTable::Script) + Joined(typed, "", &RandomTable::Script) +
         Joined(tiny, "", &RandomTable::Script);
}

}  // namespace qe::fuzz
