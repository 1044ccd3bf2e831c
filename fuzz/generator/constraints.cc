#include "fuzz/generator/constraints.h"

#include <algorithm>
#include <set>

#include "engine/base/text.h"

namespace qe::fuzz {
namespace {

using Ordinals = std::vector<size_t>;
using Cells = std::vector<std::string>;

struct DeclaredKey {
  const RandomTable* table;
  Ordinals columns;
};

Cells CellsAt(const RandomTable& table, const Ordinals& columns, size_t row) {
  Cells cells;
  for (const size_t column : columns) cells.push_back(table.columns[column].cells[row]);
  return cells;
}

bool HasNullCell(const Cells& cells) { return std::ranges::count(cells, "NULL") > 0; }

std::string NamesOf(const RandomTable& table, const Ordinals& columns) {
  return '(' + Joined(columns, ", ", [&](size_t i) { return table.columns[i].name; }) + ')';
}

// Only integers and text, whose literals are equal just if their values are.
Ordinals PickKeyColumns(Entropy& entropy, const RandomTable& table) {
  Ordinals columns;
  for (size_t count = entropy.Between(1, 3); count > 0; --count) {
    const size_t column = entropy.Below(table.columns.size());
    const TypeKind kind = table.columns[column].kind;
    if ((kind == TypeKind::kBigint || kind == TypeKind::kVarchar) &&
        std::ranges::count(columns, column) == 0)
      columns.push_back(column);
  }
  return columns;
}

void DeclareKey(Entropy& entropy, const Ordinals& key, RandomTable& table) {
  std::vector<bool> had_null;
  had_null.reserve(table.columns.size());
  for (const RandomColumn& column : table.columns) had_null.push_back(column.HasNull());
  std::set<Cells> seen;
  for (size_t row = 0; row < table.columns[0].cells.size();) {
    const Cells cells = CellsAt(table, key, row);
    if (HasNullCell(cells) || seen.insert(cells).second) {
      ++row;
      continue;
    }
    for (RandomColumn& column : table.columns) column.cells.erase(column.cells.begin() + row);
  }
  for (size_t i = 0; i < had_null.size(); ++i) {
    if (had_null[i] && !table.columns[i].HasNull()) table.columns[i].cells[0] = "NULL";
  }
  const bool is_primary =
      std::ranges::none_of(key, [&](size_t i) { return had_null[i]; }) && entropy.Percent(70);
  table.constraints.push_back((is_primary ? "PRIMARY KEY " : "UNIQUE ") + NamesOf(table, key));
}

// Gives the table's first columns of fitting kinds the values of some rows of the parent.
void DeclareForeignKey(Entropy& entropy, const DeclaredKey& parent, RandomTable& table) {
  Ordinals columns;
  for (const size_t referenced : parent.columns) {
    size_t i = 0;
    while (i < table.columns.size() &&
           (std::ranges::count(columns, i) > 0 ||
            table.columns[i].kind != parent.table->columns[referenced].kind))
      ++i;
    if (i == table.columns.size()) return;
    columns.push_back(i);
  }
  const size_t parent_rows = parent.table->columns[0].cells.size();
  if (parent_rows == 0) return;
  for (size_t row = 0; row < table.columns[0].cells.size(); ++row) {
    if (HasNullCell(CellsAt(table, columns, row))) continue;
    const Cells cells = CellsAt(*parent.table, parent.columns, entropy.Below(parent_rows));
    for (size_t i = 0; i < columns.size(); ++i) table.columns[columns[i]].cells[row] = cells[i];
  }
  table.constraints.push_back(
      Cat({"FOREIGN KEY ", NamesOf(table, columns), " REFERENCES ", parent.table->name, " ",
           NamesOf(*parent.table, parent.columns)}));
}

void DeclareOnColumn(Entropy& entropy, RandomColumn& column, RandomTable& table) {
  column.is_declared_not_null = !column.HasNull() && entropy.Percent(30);
  if (!column.cells.empty() && entropy.Percent(10))
    column.default_cell = entropy.Pick(column.cells);
  if (column.kind != TypeKind::kBigint || !entropy.Percent(5)) return;
  const std::string absent = entropy.OneOf({"0", "1", "-1", "7"});
  if (std::ranges::count(column.cells, absent) == 0)
    table.constraints.push_back(Cat({"CHECK (", column.name, " <> ", absent, ")"}));
}

}  // namespace

void DeclareConstraints(Entropy& entropy, std::span<RandomTable> tables) {
  std::vector<DeclaredKey> keys;
  for (RandomTable& table : tables) {
    if (!keys.empty() && entropy.Percent(30)) DeclareForeignKey(entropy, entropy.Pick(keys), table);
    if (const Ordinals key = PickKeyColumns(entropy, table); !key.empty() && entropy.Percent(40)) {
      DeclareKey(entropy, key, table);
      keys.push_back({&table, key});
    }
    for (RandomColumn& column : table.columns) DeclareOnColumn(entropy, column, table);
  }
}

}  // namespace qe::fuzz
