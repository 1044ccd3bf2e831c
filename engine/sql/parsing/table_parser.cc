#include "engine/sql/parsing/table_parser.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/query_parser.h"

namespace qe::sql {
namespace {

Expr ParseCheck(TokenStream& tokens) {
  tokens.Expect("(");
  Expr condition = ParseExpr(tokens);
  tokens.Expect(")");
  return condition;
}

// Parses from after REFERENCES. Since there is no UPDATE, any action for one is accepted.
ForeignKeySpec ParseReferences(TokenStream& tokens, std::vector<Name> columns) {
  ForeignKeySpec key{std::move(columns), tokens.ExpectName("a table name")};
  tokens.RefuseAs(".", "a schema");
  if (tokens.Sees("(")) key.parent_columns = tokens.ExpectColumnNames();
  tokens.Refuse({"MATCH FULL", "MATCH PARTIAL"});
  tokens.Accept("MATCH SIMPLE");
  while (true) {
    tokens.Refuse(
        {"ON DELETE CASCADE", "ON DELETE SET NULL", "ON DELETE SET DEFAULT", "DEFERRABLE"});
    if (tokens.Accept("NOT DEFERRABLE")) continue;
    if (!tokens.Accept("ON DELETE") && !tokens.Accept("ON UPDATE")) return key;
    constexpr std::array kActions = {"NO ACTION", "RESTRICT", "CASCADE", "SET NULL", "SET DEFAULT"};
    if (std::ranges::none_of(kActions, [&](const char* action) { return tokens.Accept(action); }))
      tokens.FailExpecting("NO ACTION or RESTRICT");
  }
}

void ParseColumnSpec(TokenStream& tokens, CreateTable& table) {
  ColumnSpec column{tokens.ExpectName("a column name"), tokens.ExpectType()};
  while (true) {
    if (tokens.Accept("CONSTRAINT")) tokens.ExpectName("a constraint's name");
    tokens.Refuse({"AUTOINCREMENT", "AUTO_INCREMENT", "UNIQUE NULLS NOT DISTINCT"});
    tokens.RefuseAs("GENERATED", "a generated column");
    if (const bool primary = tokens.Accept("PRIMARY KEY"); primary || tokens.Accept("UNIQUE")) {
      table.keys.push_back({primary, {column.name}});
    } else if (tokens.Accept("NOT NULL")) {
      column.not_null = true;
    } else if (tokens.Accept("CHECK")) {
      table.checks.push_back(ParseCheck(tokens));
    } else if (tokens.Accept("REFERENCES")) {
      table.foreign_keys.push_back(ParseReferences(tokens, {column.name}));
    } else if (tokens.Accept("DEFAULT")) {
      if (column.default_value)
        Fail(ErrorCategory::kParse, tokens.Peek().span, "a column has at most one DEFAULT");
      // In DEFAULT 0 NOT NULL, the NOT starts a constraint and no comparison.
      column.default_value = ParseExpr(tokens, Tighter(Precedence::kComparison));
    } else if (!tokens.Accept("NULL")) {
      break;
    }
  }
  table.columns.push_back(std::move(column));
}

void ParseTableElement(TokenStream& tokens, CreateTable& table) {
  if (tokens.Accept("CONSTRAINT")) tokens.ExpectName("a constraint's name");
  tokens.Refuse({"UNIQUE NULLS NOT DISTINCT"});
  if (const bool primary = tokens.Accept("PRIMARY KEY"); primary || tokens.Accept("UNIQUE")) {
    table.keys.push_back({primary, ParseKeyColumns(tokens)});
  } else if (tokens.Accept("FOREIGN KEY")) {
    std::vector<Name> columns = tokens.ExpectColumnNames();
    tokens.Expect("REFERENCES");
    table.foreign_keys.push_back(ParseReferences(tokens, std::move(columns)));
  } else if (tokens.Sees("CHECK (")) {
    tokens.Take();
    table.checks.push_back(ParseCheck(tokens));
  } else {
    ParseColumnSpec(tokens, table);
  }
}

// Whether (name, ...) AS comes next.
bool SeesColumnsWithoutTypes(const TokenStream& tokens) {
  size_t ahead = 0;
  while (tokens.Sees(ahead == 0 ? "(" : ",", ahead) && tokens.SeesName(ahead + 1)) ahead += 2;
  return ahead > 0 && tokens.Sees(") AS", ahead);
}

}  // namespace

std::vector<Name> ParseKeyColumns(TokenStream& tokens) {
  tokens.Expect("(");
  std::vector<Name> columns = tokens.CommaSeparated([&] {
    Name column = tokens.ExpectName("a column name");
    if (!tokens.Accept("ASC")) tokens.Accept("DESC");
    return column;
  });
  tokens.Expect(")");
  return columns;
}

CreateTable ParseTable(TokenStream& tokens, CreateTable table) {
  if (SeesColumnsWithoutTypes(tokens)) {
    table.query_columns = tokens.ExpectColumnNames();
  } else if (!tokens.Sees("AS")) {
    tokens.Expect("(");
    do {
      ParseTableElement(tokens, table);
    } while (tokens.Accept(",") && !tokens.Sees(")"));
    tokens.Expect(")");
  }
  tokens.Refuse({"WITHOUT ROWID"});
  if (tokens.Accept("AS")) table.query = std::make_shared<const Select>(ParseQuery(tokens));
  return table;
}

}  // namespace qe::sql
