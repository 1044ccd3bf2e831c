// The part of the formatter that writes names and expressions.
#include "fmt/core.h"

#include "engine/base/text.h"
#include "engine/functions/aggregate.h"
#include "engine/plan/text/notation.h"
#include "engine/sql/parsing/formatter.h"

namespace qe::sql {
namespace {

std::string FormatBound(const BoundSpec& bound) {
  std::string edge(kFrameEdgeNames[static_cast<size_t>(bound.edge)]);
  if (!bound.offset) return edge;
  const bool is_atom =
      PrecedenceOf(*bound.offset) == Precedence::kAtom && bound.offset->kind != ExprKind::kColumn;
  return fmt::format("{}{}{} {}", is_atom ? "" : "(", FormatExpr(*bound.offset), is_atom ? "" : ")",
                     edge);
}

class ExprFormatter {
 public:
  explicit ExprFormatter(SpellColumn spell_column = nullptr)
      : spell_column_(std::move(spell_column)) {}

  std::string Format(const Expr& expr, Precedence loosest = Precedence::kOr) const {
    return PrecedenceOf(expr) < loosest ? '(' + Bare(expr) + ')' : Bare(expr);
  }

  std::string List(std::span<const Expr> exprs, std::string_view separator = ", ",
                   Precedence loosest = Precedence::kOr) const {
    return Joined(exprs, separator, [&](const Expr& expr) { return Format(expr, loosest); });
  }

  std::string OrderBy(const std::vector<OrderItem>& items) const {
    return "ORDER BY " + Joined(items, ", ", [&](const OrderItem& item) {
             return Format(item.expr) + FormatDirection(item);
           });
  }

  std::string Window(const WindowSpec& window) const {
    std::vector<std::string> parts;
    if (window.base) parts.push_back(FormatName(*window.base));
    if (!window.partition_by.empty()) parts.push_back("PARTITION BY " + List(window.partition_by));
    if (!window.order_by.empty()) parts.push_back(OrderBy(window.order_by));
    if (window.frame) parts.push_back(FormatFrame(*window.frame));
    return window.base && parts.size() == 1 ? parts[0] : '(' + Joined(parts, " ") + ')';
  }

 private:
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
    const CallClauses none;
    const CallClauses& clauses = expr.clauses != nullptr ? *expr.clauses : none;
    const bool is_keyword =
        AggregateNamed(expr.text) || expr.over != nullptr || RankingNamed(expr.text);
    std::string text =
        fmt::format("{}({}{}", is_keyword ? Uppercase(expr.text) : Lowercase(expr.text),
                    clauses.distinct ? "DISTINCT " : "", List(expr.args));
    if (!clauses.order_by.empty())
      text += (clauses.within_group ? ") WITHIN GROUP (" : " ") + OrderBy(clauses.order_by);
    text += clauses.ignores_nulls ? ") IGNORE NULLS" : ")";
    if (clauses.filter) text += " FILTER (WHERE " + Format(*clauses.filter) + ')';
    return expr.over != nullptr ? text + " OVER " + Window(*expr.over) : text;
  }

  static std::string Subquery(const Expr& expr) { return '(' + FormatQuery(*expr.subquery) + ')'; }

  std::string Quantified(const Expr& expr) const {
    return expr.subquery != nullptr ? Subquery(expr) : '(' + Format(expr.args[1]) + ')';
  }

  // What a subscript or a field's name follows. A minus sign would apply to the whole, and a name
  // would take the field for a column of its own.
  std::string Accessed(const Expr& access) const {
    const Expr& operand = access.args[0];
    const bool is_bare_name = access.kind == ExprKind::kField &&
                              operand.kind == ExprKind::kColumn && operand.names.size() == 1;
    return is_bare_name || operand.kind == ExprKind::kNumber ? '(' + Format(operand) + ')'
                                                             : Format(operand, Precedence::kAtom);
  }

  std::string Entries(const Expr& expr) const {
    std::vector<std::string> entries;
    for (size_t i = 0; i < expr.args.size(); ++i) {
      const Expr& first = expr.args[i];
      entries.push_back(expr.kind == ExprKind::kMap
                            ? Format(first) + ": " + Format(expr.args[++i])
                            : FormatName(first.names[0]) + ": " + Format(first.args[0]));
    }
    return '{' + Joined(entries, ", ") + '}';
  }

  std::string Bare(const Expr& expr) const {
    const std::span<const Expr> args = expr.args;
    const Precedence own = PrecedenceOf(expr);
    const std::string negation = expr.negated ? "NOT " : "";
    const auto test = [&](std::string_view word, const std::string& rest) {
      return fmt::format("{} {}{} {}", Format(args[0], Tighter(own)), negation, word, rest);
    };
    const auto is = [&](const std::string& what) {
      return Format(args[0], Tighter(own)) + " IS " + negation + what;
    };
    switch (expr.kind) {
      case ExprKind::kColumn:
        return spell_column_ ? spell_column_(expr) : Joined(expr.names, ".", FormatName);
      case ExprKind::kStar:
        return (expr.names.empty() ? "*" : FormatName(expr.names[0]) + ".*") +
               (args.empty() ? "" : " EXCLUDE (" + List(args) + ')');
      case ExprKind::kNumber:
      case ExprKind::kBoolean: return expr.text;
      case ExprKind::kString: return Quote(expr.text, '\'');
      case ExprKind::kTypedString: return TypedString(expr);
      case ExprKind::kNull: return "NULL";
      case ExprKind::kDefault: return "DEFAULT";
      case ExprKind::kParameter: return '$' + expr.text;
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
      case ExprKind::kIsNull: return is("NULL");
      case ExprKind::kIsTruth: return is(expr.text);
      case ExprKind::kIsDistinct: return is("DISTINCT FROM " + Format(args[1], Tighter(own)));
      case ExprKind::kBetween: return test("BETWEEN", List(args.subspan(1), " AND ", Tighter(own)));
      case ExprKind::kInList: return test("IN", '(' + List(args.subspan(1)) + ')');
      case ExprKind::kLike: return test(expr.text, List(args.subspan(1), " ESCAPE ", Tighter(own)));
      case ExprKind::kCase: return Case(expr);
      case ExprKind::kCast:
        return fmt::format("{}({} AS {})", expr.text, Format(args[0]), NameOf(expr.type));
      case ExprKind::kSubquery: return Subquery(expr);
      case ExprKind::kExists: return "EXISTS " + Subquery(expr);
      case ExprKind::kInSubquery: return test("IN", Subquery(expr));
      case ExprKind::kAny: return test(expr.text, "ANY " + Quantified(expr));
      case ExprKind::kAll: return test(expr.text, "ALL " + Quantified(expr));
      case ExprKind::kGroupingSet:
        return expr.text + (expr.text.empty() ? "(" : " (") + List(args) + ')';
      case ExprKind::kList: return '[' + List(args) + ']';
      case ExprKind::kStruct: return Entries(expr);
      case ExprKind::kMap: return "MAP " + Entries(expr);
      case ExprKind::kRow: return '(' + List(args) + ')';
      case ExprKind::kField: return Accessed(expr) + '.' + FormatName(expr.names[0]);
      case ExprKind::kSubscript:
      case ExprKind::kSlice:
        return fmt::format("{}[{}]", Accessed(expr),
                           Joined(args.subspan(1), ":", [&](const Expr& bound) {
                             return bound.kind == ExprKind::kDefault ? "" : Format(bound);
                           }));
      case ExprKind::kLambda:
        return fmt::format(
            "{} -> {}",
            expr.names.size() == 1 ? FormatName(expr.names[0]) : FormatNames(expr.names).substr(1),
            Format(args[0]));
      case ExprKind::kNamed: return FormatName(expr.names[0]) + " := " + Format(args[0]);
      case ExprKind::kCall: break;
    }
    return Call(expr);
  }

  // A type's arguments cannot stand before the string.
  static std::string TypedString(const Expr& expr) {
    return (expr.type.kind == TypeKind::kDecimal && expr.type != kUbigint ? "DECIMAL"
                                                                          : NameOf(expr.type)) +
           ' ' + Quote(expr.text, '\'');
  }

  SpellColumn spell_column_;
};

}  // namespace

std::string FormatName(const Name& name) { return name.quoted ? Quote(name.text, '"') : name.text; }

std::string FormatNames(const std::vector<Name>& names) {
  return names.empty() ? "" : " (" + Joined(names, ", ", FormatName) + ')';
}

std::string FormatDirection(const OrderItem& item) {
  std::string text = item.descending ? " DESC" : "";
  if (item.nulls_first) text += *item.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  return text;
}

std::string FormatOrderBy(const std::vector<OrderItem>& items) {
  return ExprFormatter().OrderBy(items);
}

std::string FormatFrame(const FrameSpec& frame) {
  const bool excludes = frame.exclusion != FrameExclusion::kNoOthers;
  return fmt::format("{} BETWEEN {} AND {}{}{}",
                     Uppercase(kFrameUnitNames[static_cast<size_t>(frame.unit)]),
                     FormatBound(frame.start), FormatBound(frame.end), excludes ? " EXCLUDE " : "",
                     excludes ? kExclusionWords[static_cast<size_t>(frame.exclusion)] : "");
}

std::string FormatWindow(const WindowSpec& window) { return ExprFormatter().Window(window); }

std::string FormatExpr(const Expr& expr, const SpellColumn& spell_column) {
  return ExprFormatter(spell_column).Format(expr);
}

std::string FormatExprs(std::span<const Expr> exprs) { return ExprFormatter().List(exprs); }

}  // namespace qe::sql
