#include "engine/sql/parser.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/sql/expr_parser.h"
#include "engine/sql/select_parser.h"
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
    Select select = ParseSelect(tokens_);
    select.explain = explain;
    return select;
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
