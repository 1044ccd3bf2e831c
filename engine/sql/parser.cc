#include "engine/sql/parser.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/sql/expr_parser.h"
#include "engine/sql/token_stream.h"

namespace qe::sql {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {}

  Statement Run() {
    Statement statement = ParseStatement();
    tokens_.Accept(";");
    if (tokens_.Peek().kind != TokenKind::kEnd) tokens_.FailExpecting("the end of the statement");
    return statement;
  }

 private:
  Statement ParseStatement() {
    tokens_.Refuse({"CREATE TABLE IF NOT EXISTS", "CREATE VIEW", "CREATE INDEX",
                    "CREATE OR REPLACE", "EXPLAIN ANALYZE", "DELETE", "UPDATE", "DROP", "ALTER",
                    "COPY", "DESCRIBE", "SHOW", "SET", "VALUES"});
    if (tokens_.Accept("CREATE TABLE")) return ParseCreateTable();
    if (tokens_.Accept("INSERT INTO")) return ParseInsert();
    const bool explain = tokens_.Accept("EXPLAIN");
    tokens_.Refuse({"WITH"});
    if (!tokens_.Sees("SELECT")) {
      tokens_.FailExpecting(explain ? "SELECT" : "SELECT, EXPLAIN, CREATE TABLE or INSERT INTO");
    }
    return ParseSelect(explain);
  }

  Select ParseSelect(bool explain) {
    Select select{.span = tokens_.Take().span, .explain = explain};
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
    if (tokens_.Accept("ORDER")) {
      tokens_.Expect("BY");
      select.order_by = tokens_.CommaSeparated([&] { return ParseOrderItem(); });
    }
    if (tokens_.Accept("LIMIT")) select.limit = tokens_.ExpectCount("after LIMIT");
    if (tokens_.Accept("OFFSET")) select.offset = tokens_.ExpectCount("after OFFSET");
    tokens_.Refuse({"FETCH FIRST", "FETCH NEXT"});
    tokens_.RefuseAs("|>", "pipe syntax");
    return select;
  }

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

  OrderItem ParseOrderItem() {
    OrderItem item{ParseExpr(tokens_)};
    item.descending = !tokens_.Accept("ASC") && tokens_.Accept("DESC");
    if (tokens_.Accept("NULLS")) {
      item.nulls_first = tokens_.Accept("FIRST");
      if (!*item.nulls_first && !tokens_.Accept("LAST")) tokens_.FailExpecting("FIRST or LAST");
    }
    return item;
  }

  std::vector<Name> ParseColumnNames() {
    tokens_.Expect("(");
    std::vector<Name> names =
        tokens_.CommaSeparated([&] { return tokens_.ExpectName("a column name"); });
    tokens_.Expect(")");
    return names;
  }

  void ParseColumnSpec(CreateTable& table) {
    ColumnSpec column{tokens_.ExpectName("a column name"), tokens_.ExpectType()};
    while (true) {
      tokens_.Refuse({"DEFAULT", "CHECK", "REFERENCES"});
      if (const bool primary = tokens_.Accept("PRIMARY KEY"); primary || tokens_.Accept("UNIQUE")) {
        table.keys.push_back({primary, {column.name}});
      } else if (tokens_.Accept("NOT NULL")) {
        column.not_null = true;
      } else if (!tokens_.Accept("NULL")) {
        break;
      }
    }
    table.columns.push_back(std::move(column));
  }

  CreateTable ParseCreateTable() {
    CreateTable table{tokens_.ExpectName("a table name")};
    tokens_.RefuseAs("AS", "CREATE TABLE AS");
    tokens_.Expect("(");
    do {
      tokens_.Refuse({"FOREIGN KEY", "CONSTRAINT"});
      tokens_.RefuseAs("CHECK (", "CHECK");
      if (const bool primary = tokens_.Accept("PRIMARY KEY"); primary || tokens_.Accept("UNIQUE")) {
        table.keys.push_back({primary, ParseColumnNames()});
      } else {
        ParseColumnSpec(table);
      }
    } while (tokens_.Accept(","));
    tokens_.Expect(")");
    return table;
  }

  ValuesRow ParseValuesRow() {
    const Span first = tokens_.Peek().span;
    tokens_.Expect("(");
    std::vector<Expr> cells = tokens_.CommaSeparated([&] { return ParseExpr(tokens_); });
    tokens_.Expect(")");
    return {std::move(cells), tokens_.Since(first)};
  }

  Insert ParseInsert() {
    Insert insert{tokens_.ExpectName("a table name")};
    if (tokens_.Sees("(")) insert.columns = ParseColumnNames();
    tokens_.RefuseAs("SELECT", "INSERT from a SELECT");
    tokens_.Expect("VALUES");
    insert.rows = tokens_.CommaSeparated([&] { return ParseValuesRow(); });
    return insert;
  }

  TokenStream tokens_;
};

}  // namespace

Statement Parse(std::string_view text) { return Parser(text).Run(); }

}  // namespace qe::sql
