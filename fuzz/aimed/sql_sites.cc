#include "fuzz/aimed/sql_sites.h"

#include <algorithm>

#include "engine/sql/parsing/formatter.h"
#include "fuzz/reduce/editor.h"

namespace qe::fuzz {

using sql::ExprKind;

SqlSites::SqlSites(sql::Select& query, const Database& database) {
  for (const TableRows& table : database) {
    for (const ColumnDefinition& column : table.schema->columns)
      columns_by_table_[table.schema->name].push_back(column.name);
  }
  Visit(query, {});
}

std::vector<std::string> SqlSites::OutputsOf(const sql::Select& query) const {
  if (!query.operands.empty()) return OutputsOf(*query.operands[0].query);
  std::vector<std::string> names;
  for (const sql::SelectItem& item : query.items) {
    if (item.alias) {
      names.push_back(sql::FormatName(*item.alias));
    } else if (item.expr.kind == ExprKind::kColumn) {
      names.push_back(sql::FormatName(item.expr.names.back()));
    } else if (item.expr.kind == ExprKind::kStar && !query.from.empty()) {
      std::ranges::move(OutputsOf(query.from[0].first), std::back_inserter(names));
    }
  }
  return names;
}

std::vector<std::string> SqlSites::OutputsOf(const sql::TableRef& table) const {
  std::vector<std::string> names;
  std::ranges::transform(table.column_aliases, std::back_inserter(names), sql::FormatName);
  if (!names.empty()) return names;
  if (table.subquery != nullptr) return OutputsOf(*table.subquery);
  const auto known = columns_by_table_.find(table.name.text);
  return known == columns_by_table_.end() ? names : known->second;
}

void SqlSites::Visit(sql::Select& select, const ColumnsInReach& enclosing) {
  ColumnsInReach& columns = scopes_.emplace_back(ColumnsInReach{.outer = enclosing.own});
  std::ranges::copy(enclosing.outer, std::back_inserter(columns.outer));
  for (sql::CommonTable& common : select.with) {
    Visit(Unshared(common.query), enclosing);
    columns_by_table_[common.name.text] = OutputsOf(*common.query);
  }
  for (sql::SetOperand& operand : select.operands) Visit(Unshared(operand.query), enclosing);
  for (sql::FromItem& item : select.from) Visit(item, columns);
  for (sql::SelectItem& item : select.items) {
    if (item.expr.kind != ExprKind::kStar) Visit(item.expr, columns, /*is_condition=*/false);
  }
  for (std::optional<sql::Expr>* clause : {&select.where, &select.having, &select.qualify}) {
    if (*clause) Visit(**clause, columns, /*is_condition=*/true);
  }
  for (sql::Expr& key : select.group_by) Visit(key, columns, /*is_condition=*/false);
  selects.push_back({&select, &columns});
}

void SqlSites::Visit(sql::FromItem& item, ColumnsInReach& columns) {
  Visit(item.first, columns);
  for (sql::JoinClause& join : item.joins) {
    Visit(join.table, columns);
    // An ON sees only the tables up to its own.
    const ColumnsInReach& so_far = scopes_.emplace_back(columns);
    if (join.on) Visit(*join.on, so_far, /*is_condition=*/true);
    joins.push_back({&join, &so_far});
  }
}

void SqlSites::Visit(sql::TableRef& table, ColumnsInReach& columns) {
  if (table.kind == sql::TableKind::kJoins) return Visit(Unshared(table.joins), columns);
  if (table.subquery != nullptr)
    Visit(Unshared(table.subquery),
          table.lateral ? columns : ColumnsInReach{.outer = columns.outer});
  tables.push_back({&table, &columns});
  const std::string qualifier = sql::FormatName(table.alias.value_or(table.name));
  for (const std::string& name : OutputsOf(table))
    columns.own.push_back(table.alias || table.subquery == nullptr ? Cat({qualifier, ".", name})
                                                                   : name);
}

void SqlSites::Visit(sql::Expr& expr, const ColumnsInReach& columns, bool is_condition) {
  if (expr.kind == ExprKind::kStar) return;
  (is_condition ? conditions : values).push_back({&expr, &columns});
  const bool connects =
      expr.kind == ExprKind::kAnd || expr.kind == ExprKind::kOr || expr.kind == ExprKind::kNot;
  for (sql::Expr& arg : expr.args) Visit(arg, columns, connects);
  if (expr.subquery != nullptr) Visit(Unshared(expr.subquery), columns);
  if (expr.over == nullptr) return;
  for (sql::Expr& key : Unshared(expr.over).partition_by)
    Visit(key, columns, /*is_condition=*/false);
}

}  // namespace qe::fuzz
