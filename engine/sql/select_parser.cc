#include "engine/sql/select_parser.h"

#include "engine/sql/expr_parser.h"

namespace qe::sql {
namespace {

class SelectParser {
 public:
  explicit SelectParser(TokenStream& tokens) : tokens_(tokens) {}

  Select Parse() {
    Select select{.span = tokens_.Peek().span};
    tokens_.Refuse({"WITH"});
    tokens_.Expect("SELECT");
    tokens_.Refuse({"DISTINCT ON"});
    select.distinct = !tokens_.Accept("ALL") && tokens_.Accept("DISTINCT");
    select.items = tokens_.CommaSeparated([&] { return ParseSelectItem(); });
    if (tokens_.Accept("FROM"))
      select.from = tokens_.CommaSeparated([&] { return ParseFromItem(); });
    if (tokens_.Accept("WHERE")) select.where = ParseExpr(tokens_);
    if (tokens_.Accept("GROUP")) {
      tokens_.Expect("BY");
      tokens_.RefuseAs("ALL", "GROUP BY ALL");
      select.group_by = tokens_.CommaSeparated([&] { return ParseGroupKey(); });
    }
    if (tokens_.Accept("HAVING")) select.having = ParseExpr(tokens_);
    tokens_.Refuse({"WINDOW", "QUALIFY", "UNION", "INTERSECT", "EXCEPT"});
    select.order_by = ParseOrderBy(tokens_);
    if (tokens_.Accept("LIMIT")) select.limit = tokens_.ExpectCount("after LIMIT");
    if (tokens_.Accept("OFFSET")) select.offset = tokens_.ExpectCount("after OFFSET");
    tokens_.Refuse({"FETCH FIRST", "FETCH NEXT"});
    tokens_.RefuseAs("|>", "pipe syntax");
    return select;
  }

 private:
  std::optional<Name> ParseAlias() {
    if (tokens_.Accept("AS")) return tokens_.ExpectName("an alias");
    // Else these would be taken for an alias, and the join after them for an inner one.
    tokens_.Refuse({"SEMI JOIN", "ANTI JOIN", "ASOF JOIN", "QUALIFY", "FETCH FIRST"});
    if (tokens_.SeesName()) return tokens_.ExpectName("an alias");
    return std::nullopt;
  }

  SelectItem ParseSelectItem() {
    if (const Span star = tokens_.Peek().span; tokens_.Accept("*"))
      return {{ExprKind::kStar, star}};
    SelectItem item{ParseExpr(tokens_)};
    if (item.expr.kind != ExprKind::kStar) item.alias = ParseAlias();
    return item;
  }

  TableRef ParseTableRef() {
    tokens_.RefuseAs("(", "a subquery or parenthesized join in FROM");
    tokens_.RefuseAs("LATERAL (", "LATERAL");
    TableRef table{.is_file = tokens_.Peek().kind == TokenKind::kString};
    if (table.is_file) {
      const Token& path = tokens_.Take();
      table.name = {path.text, true, path.span};
    } else {
      table.name = tokens_.ExpectName("a table name, or a file's path in single quotes");
    }
    tokens_.RefuseAs("(", "a table function");
    table.alias = ParseAlias();
    return table;
  }

  std::optional<JoinType> ParseJoinType() {
    tokens_.Refuse({"FULL JOIN", "FULL OUTER JOIN", "NATURAL", "LEFT SEMI JOIN", "LEFT ANTI JOIN",
                    "RIGHT SEMI JOIN", "RIGHT ANTI JOIN"});
    JoinType type = JoinType::kInner;
    if (const bool left = tokens_.Accept("LEFT"); left || tokens_.Accept("RIGHT")) {
      type = left ? JoinType::kLeft : JoinType::kRight;
      tokens_.Accept("OUTER");
    } else if (tokens_.Accept("CROSS")) {
      type = JoinType::kCross;
    } else if (!tokens_.Accept("INNER") && !tokens_.Sees("JOIN")) {
      return std::nullopt;
    }
    tokens_.Expect("JOIN");
    return type;
  }

  FromItem ParseFromItem() {
    FromItem item{ParseTableRef()};
    for (Span first = tokens_.Peek().span; const auto type = ParseJoinType();
         first = tokens_.Peek().span) {
      JoinClause join{*type, tokens_.Since(first), ParseTableRef()};
      if (type != JoinType::kCross) {
        tokens_.RefuseAs("USING", "JOIN with USING");
        tokens_.Expect("ON");
        join.on = ParseExpr(tokens_);
      }
      item.joins.push_back(std::move(join));
    }
    return item;
  }

  Expr ParseGroupKey() {
    tokens_.RefuseAs("ROLLUP (", "ROLLUP");
    tokens_.RefuseAs("CUBE (", "CUBE");
    tokens_.Refuse({"GROUPING SETS"});
    return ParseExpr(tokens_);
  }

  TokenStream& tokens_;
};

OrderItem ParseOrderItem(TokenStream& tokens) {
  OrderItem item{ParseExpr(tokens)};
  item.descending = !tokens.Accept("ASC") && tokens.Accept("DESC");
  if (tokens.Accept("NULLS")) {
    item.nulls_first = tokens.Accept("FIRST");
    if (!*item.nulls_first && !tokens.Accept("LAST")) tokens.FailExpecting("FIRST or LAST");
  }
  return item;
}

}  // namespace

Select ParseSelect(TokenStream& tokens) { return SelectParser(tokens).Parse(); }

std::vector<OrderItem> ParseOrderBy(TokenStream& tokens) {
  if (!tokens.Accept("ORDER")) return {};
  tokens.Expect("BY");
  return tokens.CommaSeparated([&] { return ParseOrderItem(tokens); });
}

}  // namespace qe::sql
