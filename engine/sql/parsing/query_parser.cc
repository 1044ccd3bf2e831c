#include "engine/sql/parsing/query_parser.h"

#include <utility>

#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/pipe_parser.h"
#include "engine/sql/parsing/reshaping_parser.h"
#include "engine/sql/parsing/select_parser.h"

namespace qe::sql {
namespace {

SelectPtr Shared(Select select) { return std::make_shared<const Select>(std::move(select)); }

// `query` as the body of another, which can have a WITH and an ORDER BY of its own.
Select AsBody(Select query) {
  if (query.is_only_body()) return query;
  return {.span = query.span, .operands = {{Shared(std::move(query))}}};
}

Select ParseParenthesized(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  tokens.Expect("(");
  // Twice, since a level of queries takes later stages more stack than a level of expressions.
  Select query = tokens.Nested([&] { return tokens.Nested([&] { return ParseQuery(tokens); }); });
  tokens.Expect(")");
  query.parentheses = tokens.Since(first);
  return query;
}

Select ParseOperand(TokenStream& tokens) {
  if (tokens.Sees("(")) return ParseParenthesized(tokens);
  if (StartsReshaping(tokens)) return ParseReshaping(tokens);
  return tokens.Sees("VALUES") ? ParseValues(tokens) : ParseSelect(tokens);
}

// INTERSECT binds more tightly than UNION and EXCEPT.
Select ParseChain(TokenStream& tokens, bool of_intersections) {
  const auto parse_next = [&] {
    return of_intersections ? ParseOperand(tokens) : ParseChain(tokens, true);
  };
  const auto goes_on = [&] {
    return of_intersections ? tokens.Sees("INTERSECT")
                            : tokens.Sees("UNION") || tokens.Sees("EXCEPT");
  };
  Select first = parse_next();
  if (!goes_on()) return first;
  Select chain{.span = first.span, .operands = {{Shared(std::move(first))}}};
  while (goes_on()) {
    chain.operands.push_back(*ParseSetOperator(tokens));
    chain.operands.back().query = Shared(parse_next());
  }
  return chain;
}

CommonTable ParseCommonTable(TokenStream& tokens) {
  CommonTable table{tokens.ExpectName("a name for the query")};
  if (tokens.Sees("(")) table.columns = tokens.ExpectColumnNames();
  tokens.Expect("AS");
  if (!tokens.Accept("MATERIALIZED")) tokens.Accept("NOT MATERIALIZED");
  table.query = ParseSubquery(tokens);
  return table;
}

}  // namespace

bool SeesQuery(const TokenStream& tokens) {
  return tokens.Sees("SELECT") || tokens.Sees("WITH") || tokens.Sees("VALUES") ||
         tokens.Sees("FROM") || tokens.Sees("TABLE") || tokens.SeesSubquery() ||
         SeesReshaping(tokens, tokens.Sees("(") ? 1 : 0);
}

Select ParseQuery(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  const bool recursive =
      tokens.Sees("WITH RECURSIVE") && tokens.SeesName(2) && tokens.Accept("WITH RECURSIVE");
  std::vector<CommonTable> with;
  if (recursive || tokens.Accept("WITH"))
    with = tokens.CommaSeparated([&] { return ParseCommonTable(tokens); });

  Select query = ParseChain(tokens, false);
  Select tail{.order_by = ParseQueryOrder(tokens)};
  ParseLimit(tokens, tail);
  if (tail.sorts_or_limits()) {
    query = AsBody(std::move(query));
    query.order_by = std::move(tail.order_by);
    query.limit = std::move(tail.limit);
    query.offset = std::move(tail.offset);
  }
  while (tokens.Accept("|>")) {
    query = ParsePipeOperator(tokens, std::move(query));
    tokens.Deepen(first);
    tokens.Deepen(first);
  }
  if (!with.empty() && !query.with.empty()) query = AsBody(std::move(query));
  query.converts_zones = tokens.converts_zones();
  if (with.empty()) return query;
  query.with = std::move(with);
  query.recursive = recursive;
  return query;
}

SelectPtr ParseSubquery(TokenStream& tokens) { return Shared(ParseParenthesized(tokens)); }

Select ParseValues(TokenStream& tokens) {
  Select values{.span = tokens.Peek().span};
  tokens.Expect("VALUES");
  do {
    const Span first = tokens.Peek().span;
    tokens.Accept("ROW");
    tokens.Expect("(");
    std::vector<Expr> cells = ParseList(tokens, [&] {
      if (tokens.Sees("DEFAULT ,") || tokens.Sees("DEFAULT )"))
        return Expr{ExprKind::kDefault, tokens.Take().span};
      return ParseExpr(tokens);
    });
    tokens.Expect(")");
    values.rows.push_back({std::move(cells), tokens.Since(first)});
  } while (ListGoesOn(tokens));
  return values;
}

std::optional<SetOperand> ParseSetOperator(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  for (const SetOperator op :
       {SetOperator::kUnion, SetOperator::kIntersect, SetOperator::kExcept}) {
    if (!tokens.Accept(NameOf(op))) continue;
    const bool all = !tokens.Accept("DISTINCT") && tokens.Accept("ALL");
    const bool by_name = tokens.Accept("BY NAME");
    return SetOperand{nullptr, op, all, by_name, tokens.Since(first)};
  }
  return std::nullopt;
}

}  // namespace qe::sql
