// The edits that make a query or an expression smaller.
#include "fuzz/reduce/editor.h"

namespace qe::fuzz {
namespace {

using sql::Expr;
using sql::ExprKind;

// The part becomes the script's own, so that it can be edited in place.
template <typename T>
T& Unshared(std::shared_ptr<const T>& part) {
  auto copy = std::make_shared<T>(*part);
  part = copy;
  return *copy;
}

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

void ShrinkFrom(sql::FromItem& item, Editor& editor) {
  editor.TryRemoving(item.joins);
  if (!item.joins.empty()) {
    editor.TryReplace(item, {item.joins[0].table, {item.joins.begin() + 1, item.joins.end()}});
  }
  editor.TryReplace(item.first.alias, {});
  for (sql::JoinClause& join : item.joins) {
    editor.TryReplace(join, {sql::JoinType::kCross, join.span, join.table});
    editor.TryReplace(join.table.alias, {});
    if (join.on) ShrinkExpr(*join.on, editor);
  }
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
  for (sql::Select& subquery : subqueries) {
    if (editor.TryReplace(select, std::move(subquery))) return;
  }
}

}  // namespace

void ShrinkExpr(Expr& expr, Editor& editor) {
  for (Expr& replacement : Replacements(expr)) {
    if (editor.TryReplace(expr, std::move(replacement))) return ShrinkExpr(expr, editor);
  }
  editor.TryReplace(expr.negated, false);
  if (expr.names.size() > 1) editor.TryReplace(expr.names, {expr.names.back()});
  // The other kinds have a fixed number of arguments.
  if (expr.kind == ExprKind::kAnd || expr.kind == ExprKind::kOr || expr.kind == ExprKind::kInList ||
      expr.kind == ExprKind::kCase) {
    editor.TryRemoving(expr.args, 2);
  }
  ShrinkEach(expr.args, editor);
  if (expr.subquery != nullptr) ShrinkSelect(Unshared(expr.subquery), editor);
  if (expr.over != nullptr && !editor.TryReplace(expr.over, {}))
    ShrinkWindow(Unshared(expr.over), editor);
}

void ShrinkSelect(sql::Select& select, Editor& editor) {
  TryHoistingASubquery(select, editor);
  editor.TryReplace(select.explain, false);
  editor.TryReplace(select.distinct, false);
  editor.TryReplace(select.limit, {});
  editor.TryReplace(select.offset, {});
  ShrinkOrder(select.order_by, editor);
  editor.TryRemoving(select.items, 1);
  for (sql::SelectItem& item : select.items) {
    editor.TryReplace(item.alias, {});
    ShrinkExpr(item.expr, editor);
  }
  for (std::optional<Expr>* clause : {&select.having, &select.where}) {
    if (*clause && !editor.TryReplace(*clause, {})) ShrinkExpr(**clause, editor);
  }
  editor.TryRemoving(select.group_by);
  ShrinkEach(select.group_by, editor);
  editor.TryRemoving(select.from);
  for (sql::FromItem& item : select.from) ShrinkFrom(item, editor);
}

}  // namespace qe::fuzz
