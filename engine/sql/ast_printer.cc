#include "engine/sql/ast_printer.h"

#include <span>

#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/sql/formatter.h"

namespace qe::sql {
namespace {

std::string Heading(const Expr& expr) {
  const std::string negation = expr.negated ? "Not" : "";
  switch (expr.kind) {
    case ExprKind::kColumn: return "Column " + FormatExpr(expr);
    case ExprKind::kStar: return "Star " + FormatExpr(expr);
    case ExprKind::kNumber:
    case ExprKind::kString:
    case ExprKind::kTypedString:
    case ExprKind::kBoolean:
    case ExprKind::kNull: return "Literal " + FormatExpr(expr);
    case ExprKind::kPrefix: return "Prefix " + expr.text;
    case ExprKind::kInfix: return "Infix " + expr.text;
    case ExprKind::kAnd: return "And";
    case ExprKind::kOr: return "Or";
    case ExprKind::kNot: return "Not";
    case ExprKind::kIsNull: return "Is" + negation + "Null";
    case ExprKind::kBetween: return negation + "Between";
    case ExprKind::kSubquery: return "Subquery";
    case ExprKind::kExists: return "Exists";
    case ExprKind::kInSubquery: return negation + "InSubquery";
    case ExprKind::kInList: return negation + "In";
    case ExprKind::kLike: return negation + "Like";
    case ExprKind::kCase: return "Case";
    case ExprKind::kCast: return "Cast " + NameOf(expr.type);
    case ExprKind::kCall: break;
  }
  return "Call " + Uppercase(expr.text);
}

class Outline {
 public:
  std::string text;

  void operator()(const Select& select) {
    if (select.explain) Line(0, "Explain");
    Query(select.explain ? 2 : 1, select);
  }

  void operator()(const CreateTable& table) {
    Line(0, "CreateTable " + FormatName(table.name));
    for (const ColumnSpec& column : table.columns) Line(1, "Column " + FormatColumnSpec(column));
    for (const KeySpec& key : table.keys) Line(1, "Key " + FormatKeySpec(key));
  }

  void operator()(const Insert& insert) {
    Line(0, "Insert " + FormatName(insert.table));
    for (const Name& column : insert.columns) Line(1, "Column " + FormatName(column));
    for (const ValuesRow& row : insert.rows) Section(1, "Row", row.cells);
  }

 private:
  void Line(size_t depth, std::string_view line) {
    text.append(2 * depth, ' ');
    text += Printable(line) + '\n';
  }

  void Section(size_t depth, std::string_view heading, std::span<const Expr> children) {
    Line(depth, heading);
    for (const Expr& child : children) Tree(depth + 1, child);
  }

  // `depth` is that of its clauses.
  void Query(size_t depth, const Select& select) {
    Line(depth - 1, select.distinct ? "Select DISTINCT" : "Select");
    for (const SelectItem& item : select.items) {
      Section(depth, item.alias ? "Item AS " + FormatName(*item.alias) : "Item", {&item.expr, 1});
    }
    for (const FromItem& item : select.from) {
      Line(depth, "From " + FormatTableRef(item.first));
      for (const JoinClause& join : item.joins) {
        Line(depth + 1, fmt::format("Join {} {}", NameOf(join.type), FormatTableRef(join.table)));
        if (join.on) Tree(depth + 2, *join.on);
      }
    }
    if (select.where) Section(depth, "Where", {&*select.where, 1});
    if (!select.group_by.empty()) Section(depth, "GroupBy", select.group_by);
    if (select.having) Section(depth, "Having", {&*select.having, 1});
    OrderBy(depth, select.order_by);
    if (select.limit) Line(depth, fmt::format("Limit {}", *select.limit));
    if (select.offset) Line(depth, fmt::format("Offset {}", *select.offset));
  }

  void OrderBy(size_t depth, const std::vector<OrderItem>& items) {
    for (const OrderItem& item : items) {
      Section(depth, "OrderBy" + FormatDirection(item), {&item.expr, 1});
    }
  }

  void Over(size_t depth, const WindowSpec& window) {
    Line(depth, "Over");
    if (!window.partition_by.empty()) Section(depth + 1, "PartitionBy", window.partition_by);
    OrderBy(depth + 1, window.order_by);
    if (window.frame) Line(depth + 1, "Frame " + FormatFrame(*window.frame));
  }

  void Tree(size_t depth, const Expr& expr) {
    if (expr.kind == ExprKind::kCase) return Case(depth, expr);
    Section(depth, Heading(expr), expr.args);
    if (expr.subquery != nullptr) Query(depth + 2, *expr.subquery);
    if (expr.over != nullptr) Over(depth + 1, *expr.over);
  }

  void Case(size_t depth, const Expr& expr) {
    std::span<const Expr> args = expr.args;
    const size_t operands = expr.has_operand ? 1 : 0;
    Section(depth, Heading(expr), args.first(operands));
    for (args = args.subspan(operands); args.size() >= 2; args = args.subspan(2)) {
      Section(depth + 1, "When", args.first(2));
    }
    if (!args.empty()) Section(depth + 1, "Else", args);
  }
};

}  // namespace

std::string PrintAst(const Statement& statement) {
  Outline outline;
  std::visit(outline, statement);
  return std::move(outline.text);
}

}  // namespace qe::sql
