// The edits that make a query or an expression smaller.
#include "fuzz/reduce/query_edits.h"

namespace qe::fuzz {
namespace {

using sql::Expr;
using sql::ExprKind;

// A constant, or a part of it up to two levels down: `a + 1 > b` is no number, but `a` is.
std::vector<Expr> Replacements(const Expr& expr) {
  std::vector<Expr> all = {{.kind = ExprKind::kNumber, .text = "1"},
                           {.kind = ExprKind::kNumber, .text = "0"},
                           {.kind = ExprKind::kBoolean, .text = "TRUE"},
                           {.kind = ExprKind::kString},
                           {.kind = ExprKind::kNull}};
  all.insert(all.end(), expr.args.begin(), expr.args.end());
  for (const Expr& arg : expr.args) all.insert(all.end(), arg.args.begin(), arg.args.end());
  if (expr.subquery != nullptr && expr.subquery->where) all.push_back(*expr.subquery->where);
  return all;
}

void ShrinkOrder(std::vector<sql::OrderItem>& items, Editor& editor) {
  editor.TryRemoving(items);
  for (sql::OrderItem& item : items) {
    editor.TryReplace(item.descending, false);
    editor.TryReplace(item.nulls_first, {});
    ShrinkExpr(item.expr, editor);
  }
}

void ShrinkEach(std::vector<Expr>& exprs, Editor& editor) {
  for (Expr& expr : exprs) ShrinkExpr(expr, editor);
}

void ShrinkWindow(sql::WindowSpec& window, Editor& editor) {
  editor.TryReplace(window.frame, {});
  editor.TryRemoving(window.partition_by);
  ShrinkEach(window.partition_by, editor);
  ShrinkOrder(window.order_by, editor);
}

void ShrinkOptional(std::optional<Expr>& expr, Editor& editor) {
  if (expr && !editor.TryReplace(expr, {})) ShrinkExpr(*expr, editor);
}

void ShrinkList(std::vector<Expr>& exprs, Editor& editor) {
  editor.TryRemoving(exprs);
  ShrinkEach(exprs, editor);
}

void ShrinkClauses(sql::CallClauses& clauses, Editor& editor) {
  editor.TryReplace(clauses.distinct, false);
  editor.TryReplace(clauses.ignores_nulls, false);
  ShrinkOrder(clauses.order_by, editor);
  ShrinkOptional(clauses.filter, editor);
}

void ShrinkFrom(sql::FromItem& item, Editor& editor);

void ShrinkTable(sql::TableRef& table, Editor& editor) {
  if (table.subquery != nullptr && !table.subquery->from.empty()) {
    sql::TableRef inner = table.subquery->from[0].first;
    inner.alias = table.alias;
    editor.TryReplace(table, std::move(inner));
  }
  editor.TryReplace(table.lateral, false);
  editor.TryReplace(table.with_ordinality, false);
  editor.TryRemoving(table.column_aliases);
  editor.TryReplace(table.alias, {});
  ShrinkList(table.args, editor);
  if (table.subquery != nullptr) ShrinkSelect(Unshared(table.subquery), editor);
  if (table.joins != nullptr) ShrinkFrom(Unshared(table.joins), editor);
}

void ShrinkFrom(sql::FromItem& item, Editor& editor) {
  editor.TryRemoving(item.joins);
  if (!item.joins.empty()) {
    editor.TryReplace(item, {item.joins[0].table, {item.joins.begin() + 1, item.joins.end()}});
  }
  ShrinkTable(item.first, editor);
  for (sql::JoinClause& join : item.joins) {
    editor.TryReplace(join, {sql::JoinType::kCross, join.span, join.table});
    editor.TryReplace(join.type, sql::JoinType::kLeft);
    editor.TryRemoving(join.using_columns, 1);
    ShrinkTable(join.table, editor);
    if (join.on) ShrinkExpr(*join.on, editor);
  }
}

// The inputs of a set operation lose a column together, or not at all.
sql::Select WithoutColumn(sql::Select select, size_t index) {
  if (index < select.items.size() && select.items.size() > 1)
    select.items.erase(select.items.begin() + index);
  for (sql::ValuesRow& row : select.rows) {
    if (index < row.cells.size()) row.cells.erase(row.cells.begin() + index);
  }
  for (sql::SetOperand& operand : select.operands)
    operand.query = std::make_shared<const sql::Select>(WithoutColumn(*operand.query, index));
  return select;
}

size_t WidthOf(const sql::Select& select) {
  if (!select.operands.empty()) return WidthOf(*select.operands[0].query);
  return select.rows.empty() ? select.items.size() : select.rows[0].cells.size();
}

void ShrinkCompound(sql::Select& select, Editor& editor) {
  editor.TryRemoving(select.rows, 1);
  editor.TryRemoving(select.operands, 1);
  for (size_t index = WidthOf(select); index-- > 0;)
    editor.TryReplace(select, WithoutColumn(select, index));
  for (sql::ValuesRow& row : select.rows) ShrinkEach(row.cells, editor);
  for (sql::SetOperand& operand : select.operands) {
    editor.TryReplace(operand.by_name, false);
    ShrinkSelect(Unshared(operand.query), editor);
  }
}

void ShrinkCore(sql::Select& select, Editor& editor) {
  editor.TryReplace(select.distinct, false);
  ShrinkList(select.distinct_on, editor);
  editor.TryRemoving(select.items, 1);
  for (sql::SelectItem& item : select.items) {
    editor.TryReplace(item, {item.expr});
    ShrinkExpr(item.expr, editor);
  }
  for (std::optional<Expr>* clause : {&select.qualify, &select.having, &select.where})
    ShrinkOptional(*clause, editor);
  editor.TryRemoving(select.windows);
  for (sql::NamedWindow& named : select.windows) ShrinkWindow(named.window, editor);
  editor.TryReplace(select.group_by_all, false);
  ShrinkList(select.group_by, editor);
  editor.TryRemoving(select.from);
  for (sql::FromItem& item : select.from) ShrinkFrom(item, editor);
}

void CollectSubqueries(const Expr& expr, std::vector<sql::Select>& found) {
  if (expr.subquery != nullptr) found.push_back(*expr.subquery);
  for (const Expr& arg : expr.args) CollectSubqueries(arg, found);
}

void TryHoistingASubquery(sql::Select& select, Editor& editor) {
  std::vector<sql::Select> subqueries;
  for (const sql::SelectItem& item : select.items) CollectSubqueries(item.expr, subqueries);
  for (const std::optional<Expr>* clause : {&select.where, &select.having}) {
    if (*clause) CollectSubqueries(**clause, subqueries);
  }
  for (const sql::CommonTable& table : select.with) subqueries.push_back(*table.query);
  for (const sql::SetOperand& operand : select.operands) subqueries.push_back(*operand.query);
  for (const sql::FromItem& item : select.from) {
    if (item.first.subquery != nullptr) subqueries.push_back(*item.first.subquery);
    for (const sql::JoinClause& join : item.joins) {
      if (join.table.subquery != nullptr) subqueries.push_back(*join.table.subquery);
    }
  }
  for (sql::Select& subquery : subqueries) {
    if (editor.TryReplace(select, std::move(subquery))) return;
  }
}

}  // namespace

void ShrinkExpr(Expr& expr, Editor& editor) {
  // A struct's field must keep its name.
  if (expr.kind == ExprKind::kNamed) return ShrinkExpr(expr.args[0], editor);
  for (Expr& replacement : Replacements(expr)) {
    if (editor.TryReplace(expr, std::move(replacement))) return ShrinkExpr(expr, editor);
  }
  editor.TryReplace(expr.negated, false);
  if (expr.names.size() > 1)
    editor.TryReplace(expr.names,
                      {expr.kind == ExprKind::kLambda ? expr.names[0] : expr.names.back()});
  // The other kinds have a fixed number of arguments.
  if (expr.kind == ExprKind::kAnd || expr.kind == ExprKind::kOr || expr.kind == ExprKind::kInList ||
      expr.kind == ExprKind::kCase || expr.kind == ExprKind::kCall ||
      expr.kind == ExprKind::kGroupingSet) {
    editor.TryRemoving(expr.args,
                       expr.kind == ExprKind::kCall || expr.kind == ExprKind::kGroupingSet ? 1 : 2);
  }
  if (expr.kind == ExprKind::kList) editor.TryRemoving(expr.args);
  if (expr.kind == ExprKind::kRow) editor.TryRemoving(expr.args, 2);
  if (expr.kind == ExprKind::kStruct) editor.TryRemoving(expr.args, 1);
  for (size_t entry = expr.args.size() / 2; expr.kind == ExprKind::kMap && entry-- > 0;) {
    std::vector<Expr> fewer = expr.args;
    fewer.erase(fewer.begin() + 2 * entry, fewer.begin() + 2 * entry + 2);
    editor.TryReplace(expr.args, std::move(fewer));
  }
  ShrinkEach(expr.args, editor);
  if (expr.subquery != nullptr) ShrinkSelect(Unshared(expr.subquery), editor);
  if (expr.clauses != nullptr && !editor.TryReplace(expr.clauses, {}))
    ShrinkClauses(Unshared(expr.clauses), editor);
  if (expr.over != nullptr && !editor.TryReplace(expr.over, {}))
    ShrinkWindow(Unshared(expr.over), editor);
}

void ShrinkSelect(sql::Select& select, Editor& editor) {
  TryHoistingASubquery(select, editor);
  editor.TryReplace(select.explain, false);
  editor.TryReplace(select.limit, {});
  editor.TryReplace(select.offset, {});
  ShrinkOrder(select.order_by, editor);
  if (select.items.empty()) {
    ShrinkCompound(select, editor);
  } else {
    ShrinkCore(select, editor);
  }
  editor.TryRemoving(select.with);
  editor.TryReplace(select.recursive, false);
  for (sql::CommonTable& table : select.with) {
    editor.TryRemoving(table.columns);
    ShrinkSelect(Unshared(table.query), editor);
  }
}

}  // namespace qe::fuzz
