#include "engine/sql/parsing/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/error.h"
#include "engine/sql/binding/describe.h"
#include "engine/sql/parsing/copy_parser.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/query_parser.h"
#include "engine/sql/parsing/reshaping_parser.h"
#include "engine/sql/parsing/select_parser.h"
#include "engine/sql/parsing/table_parser.h"
#include "engine/sql/parsing/token_stream.h"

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
    if (tokens_.Sees("DESCRIBE") || tokens_.Sees("SHOW")) return ParseDescribeStatement(tokens_);
    if (tokens_.Accept("ALTER TABLE")) return ParseAlterTable(tokens_);
    if (const std::optional<SetTimeZone> set = ParseSetTimeZone()) return *set;
    tokens_.RefuseAs("ALTER", "ALTER of anything but a table");
    for (const char* word : {"SET", "RESET"})
      tokens_.RefuseAs(word, "a setting other than the time zone");
    tokens_.Refuse({"EXPLAIN ANALYZE", "TRUNCATE", "BEGIN", "CREATE EXTERNAL TABLE",
                    "CREATE SCHEMA", "CREATE FUNCTION"});
    if (tokens_.Accept("CREATE")) return ParseCreate();
    if (tokens_.Accept("INSERT INTO")) return ParseInsert();
    if (tokens_.Accept("DELETE FROM")) return ParseDelete();
    if (tokens_.Accept("UPDATE")) return ParseUpdate();
    if (tokens_.Accept("COPY")) return ParseCopy(tokens_);
    if (tokens_.Accept("DROP")) return ParseDrop();
    if (tokens_.Accept("PREPARE")) return ParsePrepare();
    if (tokens_.Accept("EXECUTE")) return ParseExecute();
    if (tokens_.Accept("DEALLOCATE PREPARE") || tokens_.Accept("DEALLOCATE"))
      return Deallocate{tokens_.ExpectName("a prepared query's name")};
    const bool explain = tokens_.Accept("EXPLAIN");
    if (!SeesQuery(tokens_) && !StartsReshaping(tokens_))
      tokens_.FailExpecting(explain ? "a query" : "a statement, such as SELECT");
    Select select = ParseQuery(tokens_);
    select.explain = explain;
    return select;
  }

  SelectPtr ParseQueryAfterAs() {
    tokens_.Expect("AS");
    return std::make_shared<const Select>(ParseQuery(tokens_));
  }

  ObjectKind ParseObjectKind() {
    for (const ObjectKind kind : {ObjectKind::kTable, ObjectKind::kView, ObjectKind::kIndex}) {
      if (tokens_.Accept(NameOf(kind))) return kind;
    }
    tokens_.FailExpecting("TABLE, VIEW or INDEX");
  }

  Statement ParseCreate() {
    IfExists if_exists = tokens_.Accept("OR REPLACE") ? IfExists::kReplace : IfExists::kFail;
    // Every table is temporary.
    if (!tokens_.Accept("TEMPORARY")) tokens_.Accept("TEMP");
    const bool unique = tokens_.Accept("UNIQUE INDEX");
    const ObjectKind kind = unique ? ObjectKind::kIndex : ParseObjectKind();
    if (if_exists == IfExists::kFail && tokens_.Accept("IF NOT EXISTS"))
      if_exists = IfExists::kKeep;
    if (kind == ObjectKind::kIndex && if_exists == IfExists::kFail && tokens_.Sees("ON"))
      return ParseIndex({.unique = unique});
    Name name = tokens_.ExpectName(kind == ObjectKind::kTable ? "a table name" : "a name");
    tokens_.RefuseAs(".", "a schema");
    if (kind == ObjectKind::kTable) return ParseTable(tokens_, {std::move(name), if_exists});
    if (kind == ObjectKind::kIndex) return ParseIndex({std::move(name), if_exists, unique});
    CreateView view{std::move(name), if_exists};
    if (tokens_.Sees("(")) view.columns = tokens_.ExpectColumnNames();
    view.query = ParseQueryAfterAs();
    return view;
  }

  CreateIndex ParseIndex(CreateIndex index) {
    tokens_.Expect("ON");
    index.table = tokens_.ExpectName("a table name");
    index.columns = ParseKeyColumns(tokens_);
    return index;
  }

  Insert ParseInsert() {
    Insert insert{tokens_.ExpectName("a table name")};
    if (const Span first = tokens_.Peek().span; tokens_.Accept("DEFAULT VALUES")) {
      const Span span = tokens_.Since(first);
      insert.query = {.span = span, .rows = {{{Expr{ExprKind::kDefault, span}}, span}}};
      insert.default_values = true;
      return insert;
    }
    if (tokens_.Sees("(") && !SeesQuery(tokens_)) insert.columns = tokens_.ExpectColumnNames();
    if (!SeesQuery(tokens_)) tokens_.FailExpecting("VALUES or a query");
    insert.query = ParseQuery(tokens_);
    return insert;
  }

  Delete ParseDelete() {
    Delete statement{tokens_.ExpectName("a table name"), ParseAlias(tokens_)};
    tokens_.RefuseAs("USING", "DELETE with USING");
    if (tokens_.Accept("WHERE")) statement.where = ParseExpr(tokens_);
    return statement;
  }

  Expr ParseAssignedValue() {
    // DEFAULT is not reserved, so it is a column in SET a = default + 1.
    const bool is_default =
        tokens_.Sees("DEFAULT") &&
        (tokens_.Peek(1).kind == TokenKind::kEnd ||
         std::ranges::any_of(std::array{",", ")", ";", "FROM", "WHERE"},
                             [&](const char* next) { return tokens_.Sees(next, 1); }));
    return is_default ? Expr{ExprKind::kDefault, tokens_.Take().span} : ParseExpr(tokens_);
  }

  // a = 1, or (a, b) = (1, 2).
  void ParseAssignments(std::vector<Assignment>& assignments) {
    const bool is_list = tokens_.Sees("(");
    const std::vector<Name> columns =
        is_list ? tokens_.ExpectColumnNames() : std::vector{tokens_.ExpectName("a column name")};
    tokens_.Expect("=");
    if (is_list && tokens_.SeesSubquery())
      FailUnsupported(tokens_.Peek().span, "a subquery for several columns of SET");
    for (const Name& column : columns) {
      if (is_list) tokens_.Expect(&column == columns.data() ? "(" : ",");
      assignments.push_back({column, ParseAssignedValue()});
    }
    if (is_list) tokens_.Expect(")");
  }

  Update ParseUpdate() {
    Update update{tokens_.ExpectName("a table name")};
    tokens_.RefuseAs(".", "a schema");
    if (!tokens_.Sees("SET")) update.alias = ParseAlias(tokens_);
    tokens_.Expect("SET");
    do {
      ParseAssignments(update.assignments);
    } while (ListGoesOn(tokens_));
    if (tokens_.Accept("FROM"))
      update.from = tokens_.CommaSeparated([&] { return ParseFromItem(tokens_); });
    if (tokens_.Accept("WHERE")) update.where = ParseExpr(tokens_);
    return update;
  }

  std::optional<SetTimeZone> ParseSetTimeZone() {
    for (const std::string name : {"TIME ZONE", "TIMEZONE", "DATAFUSION . EXECUTION . TIME_ZONE"}) {
      if (tokens_.Accept("RESET " + name)) return SetTimeZone{};
      if (!tokens_.Accept("SET " + name) && !tokens_.Accept("SET SESSION " + name)) continue;
      if (!tokens_.Accept("TO")) tokens_.Accept("=");
      if (tokens_.Accept("DEFAULT") || tokens_.Accept("LOCAL") || tokens_.Accept("NULL"))
        return SetTimeZone{};
      if (tokens_.Peek().kind != TokenKind::kString)
        return SetTimeZone{tokens_.ExpectName("a time zone, such as 'Europe/Berlin'")};
      const Token& zone = tokens_.Take();
      return SetTimeZone{Name{zone.text, true, zone.span}};
    }
    return std::nullopt;
  }

  Drop ParseDrop() {
    const ObjectKind kind = ParseObjectKind();
    const bool if_exists = tokens_.Accept("IF EXISTS");
    std::vector<Name> names = tokens_.CommaSeparated([&] { return tokens_.ExpectName("a name"); });
    tokens_.RefuseAs(".", "a schema");
    tokens_.Refuse({"CASCADE"});
    return {kind, std::move(names), if_exists};
  }

  // Returns the highest parameter number in the rest of the statement.
  size_t HighestParameter() const {
    size_t highest = 0;
    for (size_t ahead = 0; tokens_.Peek(ahead).kind != TokenKind::kEnd; ++ahead) {
      const Token& token = tokens_.Peek(ahead);
      if (token.kind == TokenKind::kParameter)
        highest = std::max(highest, ParameterNumber(token.text));
    }
    return highest;
  }

  Prepare ParsePrepare() {
    Prepare prepare{tokens_.ExpectName("a name for the query")};
    if (tokens_.Accept("(")) {
      prepare.types = tokens_.CommaSeparated([&] { return tokens_.ExpectType(); });
      tokens_.Expect(")");
    }
    prepare.highest_parameter = HighestParameter();
    prepare.query = ParseQueryAfterAs();
    return prepare;
  }

  Execute ParseExecute() {
    Execute execute{tokens_.ExpectName("a prepared query's name")};
    if (tokens_.Sees("(")) execute.arguments = ParseExprList(tokens_);
    return execute;
  }

  TokenStream tokens_;
};

}  // namespace

Statement Parse(std::string_view text) { return Parser(text).Run(); }

}  // namespace qe::sql
