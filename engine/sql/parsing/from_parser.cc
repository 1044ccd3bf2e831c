#include "engine/sql/parsing/from_parser.h"

#include <algorithm>
#include <array>

#include "engine/sql/binding/describe.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/file_call.h"
#include "engine/sql/parsing/nested_parser.h"
#include "engine/sql/parsing/query_parser.h"
#include "engine/sql/parsing/reshaping_parser.h"
#include "engine/sql/parsing/sample_parser.h"
#include "engine/sql/parsing/select_parser.h"

namespace qe::sql {
namespace {

TableRef ParseUnaliased(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const bool lateral = (tokens.Sees("LATERAL (") ||
                        (tokens.Sees("LATERAL") && tokens.SeesName(1) && tokens.Sees("(", 2))) &&
                       tokens.Accept("LATERAL");
  TableRef table{TableKind::kSubquery};
  if (tokens.Sees("VALUES (")) {
    table.subquery = std::make_shared<const Select>(ParseValues(tokens));
  } else if (tokens.SeesSubquery() || (tokens.Sees("(") && SeesReshaping(tokens, 1))) {
    table.subquery = ParseSubquery(tokens);
    table.lateral = lateral;
  } else if (tokens.Sees("(") && SeesDescription(tokens, 1)) {
    tokens.Expect("(");
    table = tokens.Nested([&] { return tokens.Nested([&] { return ParseDescription(tokens); }); });
    tokens.Expect(")");
  } else if (tokens.Accept("(")) {
    table.kind = TableKind::kJoins;
    table.joins =
        std::make_shared<const FromItem>(tokens.Nested([&] { return ParseFromItem(tokens); }));
    tokens.Expect(")");
  } else {
    table = ParseTableName(tokens);
    if (table.kind == TableKind::kFile || !tokens.Sees("(")) return table;
    table.kind = TableKind::kFunction;
    tokens.Expect("(");
    if (!tokens.Sees(")")) table.args = ParseCallArguments(tokens, table.name.text);
    tokens.Expect(")");
    table.with_ordinality = tokens.Accept("WITH ORDINALITY");
  }
  table.name.span = tokens.Since(first);
  return table;
}

void ParseAliasAndSample(TokenStream& tokens, TableRef& table) {
  if (!SeesTableSample(tokens) && !SeesReshapingClause(tokens)) table.alias = ParseAlias(tokens);
  if (table.alias && tokens.Sees("(")) table.column_aliases = tokens.ExpectColumnNames();
  table.sample = ParseTableSample(tokens);
}

std::optional<JoinType> ParseJoinType(TokenStream& tokens) {
  using enum JoinType;
  if (tokens.Accept("SEMI JOIN")) return kLeftSemi;
  if (tokens.Accept("ANTI JOIN")) return kLeftAnti;
  if (tokens.Accept("JOIN")) return kInner;
  for (const JoinType type :
       {kLeftSemi, kLeftAnti, kRightSemi, kRightAnti, kLeft, kRight, kFull, kCross, kInner}) {
    if (!tokens.Accept(NameOf(type))) continue;
    if (type == kLeft || type == kRight || type == kFull) tokens.Accept("OUTER");
    tokens.Expect("JOIN");
    return type;
  }
  return std::nullopt;
}

FromItem ParseJoinsAfter(TokenStream& tokens, TableRef first) {
  FromItem item{std::move(first)};
  while (std::optional<JoinClause> join = ParseJoin(tokens)) item.joins.push_back(*std::move(join));
  return item;
}

// In `a JOIN b JOIN c ON p ON q`, the joins before a's condition are its right side.
TableRef WithNestedJoins(TokenStream& tokens, TableRef table) {
  const Span first = table.name.span;
  FromItem item = tokens.Nested([&] { return ParseJoinsAfter(tokens, std::move(table)); });
  return {.kind = TableKind::kJoins,
          .name = {.span = tokens.Since(first)},
          .joins = std::make_shared<const FromItem>(std::move(item))};
}

}  // namespace

TableRef ParseTableName(TokenStream& tokens) {
  if (tokens.Peek().kind == TokenKind::kString) {
    const Token& path = tokens.Take();
    return {TableKind::kFile, {path.text, true, path.span}};
  }
  if (SeesFileCall(tokens)) return ParseFileCall(tokens);
  Name name = tokens.ExpectName("a table name, or a file's path in single quotes");
  tokens.RefuseAs(".", "a schema");
  return {TableKind::kNamed, std::move(name)};
}

TableRef ParseTableRef(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  TableRef table = ParseUnaliased(tokens);
  ParseAliasAndSample(tokens, table);
  while (SeesReshapingClause(tokens)) {
    Select query = ParseReshapingClause(tokens, std::move(table));
    table = {.kind = TableKind::kSubquery,
             .name = {.span = tokens.Since(first)},
             .subquery = std::make_shared<const Select>(std::move(query))};
    // Twice, as for any subquery.
    tokens.Deepen(first);
    tokens.Deepen(first);
    ParseAliasAndSample(tokens, table);
  }
  return table;
}

bool SeesAsOfJoin(TokenStream& tokens) {
  constexpr std::array kStarts = {"JOIN", "INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI"};
  return tokens.Sees("ASOF") &&
         std::ranges::any_of(kStarts, [&](const char* word) { return tokens.Sees(word, 1); });
}

std::optional<JoinClause> ParseJoin(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const bool natural = tokens.Accept("NATURAL");
  const bool as_of = !natural && SeesAsOfJoin(tokens) && tokens.Accept("ASOF");
  const std::optional<JoinType> type = ParseJoinType(tokens);
  if (!type && (natural || as_of)) tokens.FailExpecting("JOIN");
  if (!type) return std::nullopt;
  JoinClause join{.type = *type,
                  .span = tokens.Since(first),
                  .table = ParseTableRef(tokens),
                  .natural = natural,
                  .as_of = as_of};
  if (natural || type == JoinType::kCross) return join;
  if (join.table.lateral && tokens.Sees("USING SAMPLE")) return join;
  if (!tokens.Sees("ON") && !tokens.Sees("USING")) {
    if (join.table.lateral) return join;
    join.table = WithNestedJoins(tokens, std::move(join.table));
  }
  if (tokens.Accept("USING")) {
    join.using_columns = tokens.ExpectColumnNames();
  } else {
    tokens.Expect("ON");
    join.on = ParseExpr(tokens);
  }
  return join;
}

FromItem ParseFromItem(TokenStream& tokens) {
  return ParseJoinsAfter(tokens, ParseTableRef(tokens));
}

}  // namespace qe::sql
