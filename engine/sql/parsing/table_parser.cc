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

// Parses from after REFERENCES. Any action ON UPDATE is accepted, and acts as NO ACTION.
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

// COLUMN is optional, and is not reserved.
void AcceptColumnWord(TokenStream& tokens) {
  if (tokens.Sees("COLUMN") && tokens.SeesName(1)) tokens.Take();
}

void ParseAlterColumn(TokenStream& tokens, AlterTable& alter) {
  AcceptColumnWord(tokens);
  alter.column = tokens.ExpectName("a column name");
  if (tokens.Accept("TYPE") || tokens.Accept("SET DATA TYPE") || tokens.Accept("SET TYPE")) {
    alter.action = AlterAction::kSetType;
    alter.type = tokens.ExpectType();
    if (tokens.Accept("USING")) alter.value = ParseExpr(tokens);
  } else if (tokens.Accept("SET DEFAULT")) {
    alter.action = AlterAction::kSetDefault;
    alter.value = ParseExpr(tokens);
  } else if (tokens.Accept("DROP DEFAULT")) {
    alter.action = AlterAction::kDropDefault;
  } else if (tokens.Accept("SET NOT NULL")) {
    alter.action = AlterAction::kSetNotNull;
  } else if (tokens.Accept("DROP NOT NULL")) {
    alter.action = AlterAction::kDropNotNull;
  } else {
    tokens.FailExpecting("TYPE, or SET or DROP with DEFAULT or NOT NULL");
  }
}

}  // namespace

AlterTable ParseAlterTable(TokenStream& tokens) {
  const bool if_exists = tokens.Accept("IF EXISTS");
  AlterTable alter{tokens.ExpectName("a table name"), if_exists};
  tokens.RefuseAs(".", "a schema");
  tokens.Refuse({"DROP CONSTRAINT", "DROP PRIMARY KEY", "RENAME CONSTRAINT"});
  if (tokens.Accept("ADD")) {
    AcceptColumnWord(tokens);
    alter.is_conditional = tokens.Accept("IF NOT EXISTS");
    alter.added.name = alter.table;
    ParseTableElement(tokens, alter.added);
  } else if (tokens.Accept("DROP")) {
    AcceptColumnWord(tokens);
    alter.action = AlterAction::kDropColumn;
    alter.is_conditional = tokens.Accept("IF EXISTS");
    alter.column = tokens.ExpectName("a column name");
    tokens.Refuse({"CASCADE"});
    tokens.Accept("RESTRICT");
  } else if (tokens.Accept("RENAME TO")) {
    alter.action = AlterAction::kRenameTable;
    alter.new_name = tokens.ExpectName("a table name");
  } else if (tokens.Accept("RENAME")) {
    AcceptColumnWord(tokens);
    alter.action = AlterAction::kRenameColumn;
    alter.column = tokens.ExpectName("a column name");
    tokens.Expect("TO");
    alter.new_name = tokens.ExpectName("a column name");
  } else if (tokens.Accept("ALTER")) {
    ParseAlterColumn(tokens, alter);
  } else {
    tokens.FailExpecting("ADD, DROP, RENAME or ALTER");
  }
  tokens.RefuseAs(",", "more than one change in an ALTER TABLE");
  return alter;
}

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
