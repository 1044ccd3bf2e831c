#include "engine/sql/formatter.h"

#include <array>
#include <span>

#include "fmt/core.h"

#include "engine/base/overloaded.h"
#include "engine/base/text.h"
#include "engine/functions/aggregate.h"

namespace qe::sql {
namespace {

// `line_break` stands between clauses.
std::string FormatSelect(const Select& select, const std::string& line_break);

class ExprFormatter {
 public:
  explicit ExprFormatter(const SpellColumn& spell_column) : spell_column_(spell_column) {}

  std::string Format(const Expr& expr, Precedence loosest = Precedence::kOr) const {
    return PrecedenceOf(expr) < loosest ? '(' + Bare(expr) + ')' : Bare(expr);
  }

 private:
  std::string List(std::span<const Expr> exprs, std::string_view separator,
                   Precedence loosest = Precedence::kOr) const {
    return Joined(exprs, separator, [&](const Expr& expr) { return Format(expr, loosest); });
  }

  std::string Case(const Expr& expr) const {
    std::span<const Expr> rest = expr.args;
    std::string text = "CASE";
    if (expr.has_operand) {
      text += ' ' + Format(rest[0]);
      rest = rest.subspan(1);
    }
    for (; rest.size() >= 2; rest = rest.subspan(2)) {
      text += " WHEN " + List(rest.first(2), " THEN ");
    }
    return text + (rest.empty() ? "" : " ELSE " + Format(rest[0])) + " END";
  }

  std::string Call(const Expr& expr) const {
    const bool is_keyword = AggregateNamed(expr.text) || RankingNamed(expr.text);
    std::string text = fmt::format(
        "{}({})", is_keyword ? Uppercase(expr.text) : Lowercase(expr.text), List(expr.args, ", "));
    if (expr.over == nullptr) return text;
    const auto& [partition_by, order_by, frame] = *expr.over;
    std::vector<std::string> parts;
    if (!partition_by.empty()) parts.push_back("PARTITION BY " + List(partition_by, ", "));
    if (!order_by.empty()) {
      parts.push_back("ORDER BY " + Joined(order_by, ", ", [&](const OrderItem& item) {
                        return Format(item.expr) + FormatDirection(item);
                      }));
    }
    if (frame) parts.push_back(FormatFrame(*frame));
    return fmt::format("{} OVER ({})", text, Joined(parts, " "));
  }

  static std::string Subquery(const Expr& expr) {
    return '(' + FormatSelect(*expr.subquery, " ") + ')';
  }

  std::string Bare(const Expr& expr) const {
    const std::span<const Expr> args = expr.args;
    const Precedence own = PrecedenceOf(expr);
    const auto test = [&](std::string_view word, const std::string& rest) {
      return fmt::format("{} {}{} {}", Format(args[0], Tighter(own)), expr.negated ? "NOT " : "",
                         word, rest);
    };
    switch (expr.kind) {
      case ExprKind::kColumn:
        return spell_column_ ? spell_column_(expr) : Joined(expr.names, ".", FormatName);
      case ExprKind::kStar: return expr.names.empty() ? "*" : FormatName(expr.names[0]) + ".*";
      case ExprKind::kNumber:
      case ExprKind::kBoolean: return expr.text;
      case ExprKind::kString: return Quote(expr.text, '\'');
      case ExprKind::kTypedString: return NameOf(expr.type) + ' ' + Quote(expr.text, '\'');
      case ExprKind::kNull: return "NULL";
      case ExprKind::kPrefix: {
        // Two minus signs would start a comment.
        const std::string operand = Format(args[0], Precedence::kAtom);
        return expr.text + (operand.starts_with('-') ? '(' + operand + ')' : operand);
      }
      case ExprKind::kInfix:
        return fmt::format("{} {} {}",
                           Format(args[0], own == Precedence::kComparison ? Tighter(own) : own),
                           expr.text, Format(args[1], Tighter(own)));
      case ExprKind::kAnd: return List(args, " AND ", Tighter(own));
      case ExprKind::kOr: return List(args, " OR ", Tighter(own));
      case ExprKind::kNot: return "NOT " + Format(args[0], own);
      case ExprKind::kIsNull:
        return Format(args[0], Tighter(own)) + (expr.negated ? " IS NOT NULL" : " IS NULL");
      case ExprKind::kBetween: return test("BETWEEN", List(args.subspan(1), " AND ", Tighter(own)));
      case ExprKind::kInList: return test("IN", '(' + List(args.subspan(1), ", ") + ')');
      case ExprKind::kLike: return test("LIKE", Format(args[1], Tighter(own)));
      case ExprKind::kCase: return Case(expr);
      case ExprKind::kCast:
        return fmt::format("CAST({} AS {})", Format(args[0]), NameOf(expr.type));
      case ExprKind::kSubquery: return Subquery(expr);
      case ExprKind::kExists: return "EXISTS " + Subquery(expr);
      case ExprKind::kInSubquery: return test("IN", Subquery(expr));
      case ExprKind::kCall: break;
    }
    return Call(expr);
  }

  const SpellColumn& spell_column_;
};

std::string FormatExprs(const std::vector<Expr>& exprs) {
  return Joined(exprs, ", ", [](const Expr& expr) { return FormatExpr(expr); });
}

std::string FormatAlias(const std::optional<Name>& alias) {
  return alias ? " AS " + FormatName(*alias) : "";
}

std::string FormatFromItem(const FromItem& item, const std::string& line_break) {
  std::string text = FormatTableRef(item.first);
  for (const JoinClause& join : item.joins) {
    text += fmt::format("{}{} JOIN {}", line_break == " " ? " " : "\n  ", NameOf(join.type),
                        FormatTableRef(join.table));
    if (join.on) text += " ON " + FormatExpr(*join.on);
  }
  return text;
}

std::string FormatSelect(const Select& select, const std::string& line_break) {
  std::string text = fmt::format("{}SELECT {}{}", select.explain ? "EXPLAIN " : "",
                                 select.distinct ? "DISTINCT " : "",
                                 Joined(select.items, ", ", [](const SelectItem& item) {
                                   return FormatExpr(item.expr) + FormatAlias(item.alias);
                                 }));
  const auto from_item = [&](const FromItem& item) { return FormatFromItem(item, line_break); };
  if (!select.from.empty()) text += line_break + "FROM " + Joined(select.from, ", ", from_item);
  if (select.where) text += line_break + "WHERE " + FormatExpr(*select.where);
  if (!select.group_by.empty()) text += line_break + "GROUP BY " + FormatExprs(select.group_by);
  if (select.having) text += line_break + "HAVING " + FormatExpr(*select.having);
  if (!select.order_by.empty()) {
    text += line_break + "ORDER BY " + Joined(select.order_by, ", ", [](const OrderItem& item) {
              return FormatExpr(item.expr) + FormatDirection(item);
            });
  }
  if (select.limit) text += fmt::format("{}LIMIT {}", line_break, *select.limit);
  if (select.offset) text += fmt::format("{}OFFSET {}", line_break, *select.offset);
  return text;
}

std::string FormatCreateTable(const CreateTable& table) {
  std::string elements = Joined(table.columns, ",\n  ", FormatColumnSpec);
  for (const KeySpec& key : table.keys) elements += ",\n  " + FormatKeySpec(key);
  return fmt::format("CREATE TABLE {} (\n  {}\n)", FormatName(table.name), elements);
}

std::string FormatInsert(const Insert& insert) {
  return fmt::format(
      "INSERT INTO {}{} VALUES\n  {}", FormatName(insert.table),
      insert.columns.empty() ? "" : " (" + Joined(insert.columns, ", ", FormatName) + ')',
      Joined(insert.rows, ",\n  ",
             [](const ValuesRow& row) { return '(' + FormatExprs(row.cells) + ')'; }));
}

}  // namespace

std::string FormatName(const Name& name) { return name.quoted ? Quote(name.text, '"') : name.text; }

std::string FormatTableRef(const TableRef& table) {
  return (table.is_file ? Quote(table.name.text, '\'') : FormatName(table.name)) +
         FormatAlias(table.alias);
}

std::string_view NameOf(JoinType type) {
  constexpr std::array<std::string_view, 4> kNames = {"INNER", "LEFT", "RIGHT", "CROSS"};
  return kNames[static_cast<size_t>(type)];
}

std::string FormatDirection(const OrderItem& item) {
  std::string text = item.descending ? " DESC" : "";
  if (item.nulls_first) text += *item.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  return text;
}

std::string FormatFrame(FrameUnit unit) {
  return fmt::format("{} BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW",
                     unit == FrameUnit::kRows ? "ROWS" : "RANGE");
}

std::string FormatColumnSpec(const ColumnSpec& column) {
  return FormatName(column.name) + ' ' + NameOf(column.type) + (column.not_null ? " NOT NULL" : "");
}

std::string FormatKeySpec(const KeySpec& key) {
  return fmt::format("{} ({})", key.primary ? "PRIMARY KEY" : "UNIQUE",
                     Joined(key.columns, ", ", FormatName));
}

std::string FormatExpr(const Expr& expr, const SpellColumn& spell_column) {
  return ExprFormatter(spell_column).Format(expr);
}

std::string FormatStatement(const Statement& statement) {
  return std::visit(Overloaded{[](const Select& select) { return FormatSelect(select, "\n"); },
                               [](const CreateTable& table) { return FormatCreateTable(table); },
                               [](const Insert& insert) { return FormatInsert(insert); }},
                    statement) +
         ";\n";
}

}  // namespace qe::sql
