#include "engine/sql/from_parser.h"

#include "engine/sql/expr_parser.h"
#include "engine/sql/query_parser.h"
#include "engine/sql/select_parser.h"

namespace qe::sql {
namespace {

TableRef ParseUnaliased(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const bool lateral = (tokens.Sees("LATERAL (") ||
                        (tokens.Sees("LATERAL") && tokens.SeesName(1) && tokens.Sees("(", 2))) &&
                       tokens.Accept("LATERAL");
  if (tokens.Peek().kind == TokenKind::kString)
    return {TableKind::kFile, {tokens.Take().text, true, first}};
  TableRef table{TableKind::kSubquery};
  if (tokens.Sees("VALUES (")) {
    table.subquery = std::make_shared<const Select>(ParseValues(tokens));
  } else if (tokens.SeesSubquery()) {
    table.subquery = ParseSubquery(tokens);
    table.lateral = lateral;
  } else if (tokens.Accept("(")) {
    table.kind = TableKind::kJoins;
    table.joins =
        std::make_shared<const FromItem>(tokens.Nested([&] { return ParseFromItem(tokens); }));
    tokens.Expect(")");
  } else {
    table = {TableKind::kNamed,
             tokens.ExpectName("a table name, or a file's path in single quotes")};
    tokens.RefuseAs(".", "a schema");
    if (!tokens.Sees("(")) return table;
    table.kind = TableKind::kFunction;
    table.args = ParseExprList(tokens);
  }
  table.name.span = tokens.Since(first);
  return table;
}

TableRef ParseTableRef(TokenStream& tokens) {
  TableRef table = ParseUnaliased(tokens);
  table.alias = ParseAlias(tokens);
  if (table.alias && tokens.Sees("(")) table.column_aliases = tokens.ExpectColumnNames();
  return table;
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

}  // namespace

std::optional<JoinClause> ParseJoin(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const bool natural = tokens.Accept("NATURAL");
  const std::optional<JoinType> type = ParseJoinType(tokens);
  if (!type && natural) tokens.FailExpecting("JOIN");
  if (!type) return std::nullopt;
  JoinClause join{.type = *type,
                  .span = tokens.Since(first),
                  .table = ParseTableRef(tokens),
                  .natural = natural};
  if (natural || type == JoinType::kCross) return join;
  if (tokens.Accept("USING")) {
    join.using_columns = tokens.ExpectColumnNames();
  } else if (tokens.Sees("ON") || !join.table.lateral) {
    tokens.Expect("ON");
    join.on = ParseExpr(tokens);
  }
  return join;
}

FromItem ParseFromItem(TokenStream& tokens) {
  FromItem item{ParseTableRef(tokens)};
  while (std::optional<JoinClause> join = ParseJoin(tokens)) item.joins.push_back(*std::move(join));
  return item;
}

}  // namespace qe::sql
