#include "engine/sql/parsing/formatter.h"

#include <algorithm>
#include <iterator>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/sql/binding/describe.h"
#include "engine/sql/parsing/file_call.h"

namespace qe::sql {
namespace {

std::string Parenthesized(const Select& select) { return '(' + FormatQuery(select) + ')'; }

std::string FormatItem(const SelectItem& item) {
  std::string text = FormatExpr(item.expr);
  if (item.alias) text += " AS " + FormatName(*item.alias);
  if (!item.excluded.empty()) text += " EXCLUDE" + FormatNames(item.excluded);
  if (!item.replacements.empty())
    text += " REPLACE (" + Joined(item.replacements, ", ", FormatItem) + ')';
  if (!item.renamings.empty()) text += " RENAME " + FormatRenamings(item.renamings);
  return text;
}

// The parser stops an expression that stands alone before a comparison.
std::string FormatCells(const std::vector<Expr>& cells) {
  const bool is_bare = cells.size() == 1 && PrecedenceOf(cells[0]) > Precedence::kComparison;
  return is_bare ? FormatExpr(cells[0]) : '(' + FormatExprs(cells) + ')';
}

std::string FormatLabeledRows(const std::vector<LabeledRow>& rows) {
  return Joined(rows, ", ", [](const LabeledRow& row) {
    return FormatCells(row.cells) + (row.label ? " AS " + FormatName(*row.label) : "");
  });
}

std::string FormatPivotKey(const PivotKey& key) {
  if (key.query != nullptr) return FormatCells(key.parts) + " IN " + Parenthesized(*key.query);
  return FormatCells(key.parts) +
         (key.values.empty() ? "" : " IN (" + FormatLabeledRows(key.values) + ')');
}

class QueryFormatter {
 public:
  explicit QueryFormatter(bool one_line)
      : break_(one_line ? " " : "\n"), indented_break_(one_line ? " " : "\n  ") {}

  std::string Query(const Select& select) const {
    std::string text = (select.explain ? "EXPLAIN " : "") + With(select) + Body(select);
    if (select.orders_by_all()) {
      text += break_ + "ORDER BY ALL" + FormatDirection(select.order_by[0]);
    } else if (!select.order_by.empty()) {
      text += break_ + FormatOrderBy(select.order_by);
    }
    return text + Clause("LIMIT", select.limit) + Clause("OFFSET", select.offset);
  }

  std::string Joins(const FromItem& item) const {
    std::string text = FormatTableRef(item.first);
    for (const JoinClause& join : item.joins) {
      text += indented_break_ + FormatJoinType(join) + " JOIN " + FormatTableRef(join.table);
      if (join.on) text += " ON " + FormatExpr(*join.on);
      if (!join.using_columns.empty()) text += " USING" + FormatNames(join.using_columns);
    }
    return text;
  }

  std::string Clause(std::string_view word, const std::optional<Expr>& expr) const {
    return expr ? fmt::format("{}{} {}", break_, word, FormatExpr(*expr)) : "";
  }

 private:
  std::string With(const Select& select) const {
    if (select.with.empty()) return "";
    const auto definition = [](const CommonTable& table) {
      return FormatName(table.name) + FormatNames(table.columns) + " AS " +
             Parenthesized(*table.query);
    };
    return (select.recursive ? "WITH RECURSIVE " : "WITH ") +
           Joined(select.with, ',' + indented_break_, definition) + break_;
  }

  std::string Body(const Select& select) const {
    if (!select.operands.empty()) return SetOperation(select.operands);
    if (const Reshaping* reshaping = select.reshaping.get()) {
      return fmt::format("{} {}{}", FormatReshapingVerb(*reshaping),
                         FormatTableRef(reshaping->source), FormatReshapingClauses(*reshaping));
    }
    if (select.rows.empty()) return Core(select);
    const auto row = [](const ValuesRow& values) { return '(' + FormatExprs(values.cells) + ')'; };
    return "VALUES" + indented_break_ + Joined(select.rows, ',' + indented_break_, row);
  }

  std::string SetOperation(const std::vector<SetOperand>& operands) const {
    std::string text;
    for (const SetOperand& operand : operands) {
      if (!text.empty()) text += break_ + FormatSetOperator(operand) + break_;
      const Select& query = *operand.query;
      text += query.is_only_body() && query.operands.empty() ? Query(query) : Parenthesized(query);
    }
    return text;
  }

  std::string Core(const Select& select) const {
    std::string text = select.distinct ? "SELECT DISTINCT " : "SELECT ";
    if (!select.distinct_on.empty())
      text += "DISTINCT ON (" + FormatExprs(select.distinct_on) + ") ";
    text += Joined(select.items, ", ", FormatItem);
    const auto joins = [&](const FromItem& item) { return Joins(item); };
    if (!select.from.empty()) text += break_ + "FROM " + Joined(select.from, ", ", joins);
    text += Clause("WHERE", select.where);
    if (select.group_by_all) text += break_ + "GROUP BY ALL";
    if (!select.group_by.empty()) text += break_ + "GROUP BY " + FormatExprs(select.group_by);
    text += Clause("HAVING", select.having);
    const auto window = [](const NamedWindow& named) {
      return FormatName(named.name) + " AS " + FormatWindow(named.window);
    };
    if (!select.windows.empty()) text += break_ + "WINDOW " + Joined(select.windows, ", ", window);
    text += Clause("QUALIFY", select.qualify);
    if (select.sample != nullptr) text += break_ + "USING SAMPLE " + FormatSample(*select.sample);
    return text;
  }

  std::string break_;  // Between clauses.
  std::string indented_break_;
};

struct StatementFormatter {
  static std::string Create(std::string_view what, IfExists if_exists,
                            const std::optional<Name>& name) {
    return fmt::format("CREATE {}{}{}{}", if_exists == IfExists::kReplace ? "OR REPLACE " : "",
                       what, if_exists == IfExists::kKeep ? " IF NOT EXISTS" : "",
                       name ? ' ' + FormatName(*name) : "");
  }

  std::string As(const SelectPtr& query) const {
    return query != nullptr ? " AS\n" + (*this)(*query) : "";
  }

  std::string operator()(const Select& select) const {
    if (const TableRef* description = AsDescription(select)) return FormatDescription(*description);
    return QueryFormatter(false).Query(select);
  }

  std::string operator()(const CreateTable& table) const {
    std::vector<std::string> elements;
    const auto add = std::back_inserter(elements);
    std::ranges::transform(table.columns, add, FormatColumnSpec);
    std::ranges::transform(table.keys, add, FormatKeySpec);
    std::ranges::transform(table.foreign_keys, add, FormatForeignKeySpec);
    for (const Expr& check : table.checks) elements.push_back("CHECK (" + FormatExpr(check) + ')');
    return Create("TABLE", table.if_exists, table.name) + FormatNames(table.query_columns) +
           (elements.empty() ? "" : " (\n  " + Joined(elements, ",\n  ") + "\n)") + As(table.query);
  }

  std::string operator()(const CreateView& view) const {
    return Create("VIEW", view.if_exists, view.name) + FormatNames(view.columns) + As(view.query);
  }

  std::string operator()(const CreateIndex& index) const {
    return Create(index.unique ? "UNIQUE INDEX" : "INDEX", index.if_exists, index.name) + " ON " +
           FormatName(index.table) + FormatNames(index.columns);
  }

  std::string operator()(const Insert& insert) const {
    return "INSERT INTO " + FormatName(insert.table) + FormatNames(insert.columns) + ' ' +
           (insert.default_values ? "DEFAULT VALUES" : (*this)(insert.query));
  }

  std::string operator()(const Delete& statement) const {
    return "DELETE FROM " + FormatTableRef({.name = statement.table, .alias = statement.alias}) +
           QueryFormatter(false).Clause("WHERE", statement.where);
  }

  std::string operator()(const Update& update) const {
    const QueryFormatter query(false);
    const auto assignment = [](const Assignment& set) {
      return FormatName(set.column) + " = " + FormatExpr(set.value);
    };
    const auto joins = [&](const FromItem& item) { return query.Joins(item); };
    return "UPDATE " + FormatTableRef({.name = update.table, .alias = update.alias}) + "\nSET " +
           Joined(update.assignments, ", ", assignment) +
           (update.from.empty() ? "" : "\nFROM " + Joined(update.from, ", ", joins)) +
           query.Clause("WHERE", update.where);
  }

  std::string operator()(const AlterTable& alter) const {
    return fmt::format("ALTER TABLE {}{} {}", alter.if_exists ? "IF EXISTS " : "",
                       FormatName(alter.table), FormatAlterAction(alter));
  }

  std::string operator()(const SetTimeZone& set) const {
    return set.zone ? "SET TIME ZONE " + Quote(set.zone->text, '\'') : "RESET TIME ZONE";
  }

  std::string operator()(const Copy& copy) const {
    const std::string options = Joined(copy.options, ", ", FormatCopyOption);
    return fmt::format("COPY ({}) TO {}{}", FormatQuery(*copy.query), Quote(copy.path.text, '\''),
                       options.empty() ? "" : " (" + options + ')');
  }

  std::string operator()(const Drop& drop) const {
    return fmt::format("DROP {} {}{}", NameOf(drop.kind), drop.if_exists ? "IF EXISTS " : "",
                       Joined(drop.names, ", ", FormatName));
  }

  std::string operator()(const Prepare& prepare) const {
    const std::string types =
        Joined(prepare.types, ", ", [](DataType type) { return NameOf(type); });
    return "PREPARE " + FormatName(prepare.name) + (types.empty() ? "" : " (" + types + ')') +
           As(prepare.query);
  }

  std::string operator()(const Execute& execute) const {
    return "EXECUTE " + FormatName(execute.name) +
           (execute.arguments.empty() ? "" : " (" + FormatExprs(execute.arguments) + ')');
  }

  std::string operator()(const Deallocate& statement) const {
    return "DEALLOCATE " + FormatName(statement.name);
  }
};

std::string FormatAdded(const CreateTable& added, bool is_conditional) {
  // A column's own constraints do not name it again.
  const bool has_column = !added.columns.empty();
  std::string text = has_column ? " COLUMN" : "";
  if (is_conditional) text += " IF NOT EXISTS";
  if (has_column) text += ' ' + FormatColumnSpec(added.columns[0]);
  for (const KeySpec& key : added.keys)
    text += ' ' + FormatKeySpec(has_column ? KeySpec{key.primary} : key);
  for (const ForeignKeySpec& key : added.foreign_keys) {
    text += has_column ? " REFERENCES " + FormatName(key.parent) + FormatNames(key.parent_columns)
                       : ' ' + FormatForeignKeySpec(key);
  }
  for (const Expr& check : added.checks) text += " CHECK (" + FormatExpr(check) + ')';
  return text;
}

std::string FormatUnaliased(const TableRef& table) {
  switch (table.kind) {
    case TableKind::kFile: return FormatFile(table);
    case TableKind::kColumns:
    case TableKind::kTables: return '(' + FormatDescription(table) + ')';
    case TableKind::kSubquery:
      return (table.lateral ? "LATERAL " : "") + Parenthesized(*table.subquery);
    case TableKind::kFunction:
      return FormatName(table.name) + '(' + FormatExprs(table.args) +
             (table.with_ordinality ? ") WITH ORDINALITY" : ")");
    case TableKind::kJoins: return '(' + QueryFormatter(true).Joins(*table.joins) + ')';
    case TableKind::kNamed: break;
  }
  return FormatName(table.name);
}

}  // namespace

std::string FormatRenamings(const std::vector<Renaming>& renamings) {
  const auto format = [](const Renaming& renaming) {
    return FormatName(renaming.from) + " AS " + FormatName(renaming.to);
  };
  return '(' + Joined(renamings, ", ", format) + ')';
}

std::string FormatSample(const Sample& sample) {
  return fmt::format("{} ({} {}){}", sample.kind == SampleKind::kChance ? "BERNOULLI" : "RESERVOIR",
                     FormatExpr(sample.size), sample.kind == SampleKind::kRows ? "ROWS" : "PERCENT",
                     sample.seed ? " REPEATABLE (" + FormatExpr(*sample.seed) + ')' : "");
}

std::string FormatReshapingClauses(const Reshaping& reshaping) {
  std::string text;
  if (const auto* pivot = std::get_if<Pivot>(&reshaping.how)) {
    if (!pivot->keys.empty()) text += " ON " + Joined(pivot->keys, ", ", FormatPivotKey);
    if (!pivot->measures.empty()) text += " USING " + Joined(pivot->measures, ", ", FormatItem);
    if (!pivot->group_by.empty()) text += " GROUP BY " + Joined(pivot->group_by, ", ", FormatName);
  } else if (const auto* unpivot = std::get_if<Unpivot>(&reshaping.how)) {
    text = fmt::format(" ON {} INTO NAME {} VALUE {}", FormatLabeledRows(unpivot->entries),
                       FormatName(unpivot->name_column),
                       Joined(unpivot->value_columns, ", ", FormatName));
  }
  return text;
}

std::string_view FormatReshapingVerb(const Reshaping& reshaping) {
  if (const auto* unpivot = std::get_if<Unpivot>(&reshaping.how))
    return unpivot->includes_nulls ? "UNPIVOT INCLUDE NULLS" : "UNPIVOT";
  return std::holds_alternative<Pivot>(reshaping.how) ? "PIVOT" : "SUMMARIZE";
}

std::string FormatAlias(const TableRef& table) {
  return (table.alias ? " AS " + FormatName(*table.alias) + FormatNames(table.column_aliases)
                      : "") +
         (table.sample != nullptr ? " TABLESAMPLE " + FormatSample(*table.sample) : "");
}

std::string FormatTableRef(const TableRef& table) {
  return FormatUnaliased(table) + FormatAlias(table);
}

std::string FormatJoinType(const JoinClause& join) {
  return fmt::format("{}{}",
                     join.natural ? "NATURAL "
                     : join.as_of ? "ASOF "
                                  : "",
                     NameOf(join.type));
}

std::string FormatSetOperator(const SetOperand& operand) {
  return fmt::format("{}{}{}", NameOf(operand.op), operand.all ? " ALL" : "",
                     operand.by_name ? " BY NAME" : "");
}

std::string FormatColumnSpec(const ColumnSpec& column) {
  return FormatName(column.name) + ' ' + NameOf(column.type) +
         (column.not_null ? " NOT NULL" : "") +
         (column.default_value ? " DEFAULT (" + FormatExpr(*column.default_value) + ')' : "");
}

std::string FormatAlterAction(const AlterTable& alter) {
  const std::string column = FormatName(alter.column);
  const std::string changes = "ALTER COLUMN " + column;
  switch (alter.action) {
    case AlterAction::kAdd: return "ADD" + FormatAdded(alter.added, alter.is_conditional);
    case AlterAction::kDropColumn:
      return (alter.is_conditional ? "DROP COLUMN IF EXISTS " : "DROP COLUMN ") + column;
    case AlterAction::kRenameColumn:
      return "RENAME COLUMN " + column + " TO " + FormatName(alter.new_name);
    case AlterAction::kRenameTable: return "RENAME TO " + FormatName(alter.new_name);
    case AlterAction::kSetType:
      return changes + " TYPE " + NameOf(alter.type) +
             (alter.value ? " USING " + FormatExpr(*alter.value) : "");
    case AlterAction::kSetDefault: return changes + " SET DEFAULT " + FormatExpr(*alter.value);
    case AlterAction::kDropDefault: return changes + " DROP DEFAULT";
    case AlterAction::kSetNotNull: return changes + " SET NOT NULL";
    case AlterAction::kDropNotNull: break;
  }
  return changes + " DROP NOT NULL";
}

std::string FormatCopyOption(const CopyOption& option) {
  return option.name +
         (option.value ? ' ' + Quote(*option.value, '\'') : FormatNames(option.columns));
}

std::string FormatForeignKeySpec(const ForeignKeySpec& key) {
  return "FOREIGN KEY" + FormatNames(key.columns) + " REFERENCES " + FormatName(key.parent) +
         FormatNames(key.parent_columns);
}

std::string FormatKeySpec(const KeySpec& key) {
  return (key.primary ? "PRIMARY KEY" : "UNIQUE") + FormatNames(key.columns);
}

std::string FormatQuery(const Select& select) { return QueryFormatter(true).Query(select); }

std::string FormatStatement(const Statement& statement) {
  return std::visit(StatementFormatter(), statement) + ";\n";
}

}  // namespace qe::sql
