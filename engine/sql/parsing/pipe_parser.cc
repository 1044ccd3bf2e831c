#include "engine/sql/parsing/pipe_parser.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/query_parser.h"
#include "engine/sql/parsing/select_parser.h"

namespace qe::sql {
namespace {

// SELECT * FROM (input). With no alias, the input's columns keep their qualifiers.
Select AllOf(Select input, Span span) {
  TableRef table{.kind = TableKind::kSubquery,
                 .name = {.span = span},
                 .subquery = std::make_shared<const Select>(std::move(input))};
  return {.span = span, .items = {{{ExprKind::kStar, span}}}, .from = {{std::move(table)}}};
}

// Whether the query is SELECT * with only FROM and WHERE. The next operator can then join it, and
// still sees both sides of a USING.
bool IsOpen(const Select& query) {
  if (query.items.size() != 1 || !query.is_only_body()) return false;
  const SelectItem& item = query.items[0];
  return item.expr.kind == ExprKind::kStar && item.expr.names.empty() && item.excluded.empty() &&
         item.replacements.empty() && item.renamings.empty() && query.sample == nullptr &&
         !query.distinct && query.distinct_on.empty() && query.from.size() == 1 &&
         query.group_by.empty() && !query.group_by_all && !query.having && query.windows.empty() &&
         !query.qualify;
}

std::vector<SelectItem> ParseItems(TokenStream& tokens) {
  return ParseList(tokens, [&] { return ParseSelectItem(tokens); });
}

SelectItem ParseKey(TokenStream& tokens) {
  for (const char* start : {"ROLLUP (", "CUBE (", "GROUPING SETS"})
    tokens.RefuseAs(start, "a grouping set in AGGREGATE");
  SelectItem key = ParseSelectItem(tokens);
  for (const char* direction : {"ASC", "DESC"})
    tokens.RefuseAs(direction, "a direction in AGGREGATE");
  return key;
}

// The keys come first in the result.
void ParseAggregate(TokenStream& tokens, Select& query) {
  const std::vector<SelectItem> measures =
      tokens.Sees("GROUP") ? std::vector<SelectItem>() : ParseItems(tokens);
  query.items = tokens.Accept("GROUP BY") ? tokens.CommaSeparated([&] { return ParseKey(tokens); })
                                          : std::vector<SelectItem>();
  for (const SelectItem& key : query.items) {
    if (key.expr.kind == ExprKind::kStar)
      Fail(ErrorCategory::kParse, key.expr.span, "* is no grouping key");
    query.group_by.push_back(
        {ExprKind::kNumber, key.expr.span, std::to_string(query.group_by.size() + 1)});
  }
  if (query.group_by.empty()) query.group_by.push_back({ExprKind::kGroupingSet, query.span});
  query.items.insert(query.items.end(), measures.begin(), measures.end());
  if (query.items.empty()) tokens.FailExpecting("GROUP BY");
}

SelectItem ParseAssignment(TokenStream& tokens) {
  Name column = tokens.ExpectName("a column name");
  tokens.Expect("=");
  return {ParseExpr(tokens), std::move(column)};
}

Select ParseSetOperands(TokenStream& tokens, Select input, SetOperand operand) {
  Select chain{.span = operand.span,
               .operands = {{std::make_shared<const Select>(std::move(input))}}};
  do {
    operand.query = ParseSubquery(tokens);
    chain.operands.push_back(operand);
  } while (tokens.Accept(","));
  return chain;
}

}  // namespace

Select ParsePipeOperator(TokenStream& tokens, Select input) {
  if (const auto operand = ParseSetOperator(tokens))
    return ParseSetOperands(tokens, std::move(input), *operand);
  const Token& word = tokens.Peek();
  if (tokens.Sees("LIMIT")) {
    if (input.limit || input.offset) input = AllOf(std::move(input), word.span);
    ParseLimit(tokens, input);
    return input;
  }
  const bool follows_where = tokens.Sees("SELECT") || tokens.Sees("EXTEND") ||
                             tokens.Sees("AGGREGATE") || tokens.Sees("ORDER");
  const bool continues = IsOpen(input) && !tokens.Sees("AS") && (follows_where || !input.where);
  Select query = continues ? std::move(input) : AllOf(std::move(input), word.span);
  if (tokens.Accept("WHERE")) {
    query.where = ParseExpr(tokens);
  } else if (tokens.Accept("SELECT")) {
    query.distinct = tokens.Accept("DISTINCT");
    query.items = ParseItems(tokens);
  } else if (tokens.Accept("EXTEND")) {
    std::ranges::move(ParseItems(tokens), std::back_inserter(query.items));
  } else if (tokens.Accept("SET")) {
    query.items[0].replacements = tokens.CommaSeparated([&] { return ParseAssignment(tokens); });
  } else if (tokens.Accept("DROP")) {
    query.items[0].excluded =
        tokens.CommaSeparated([&] { return tokens.ExpectName("a column name"); });
  } else if (tokens.Accept("RENAME")) {
    query.items[0].renamings = ParseList(tokens, [&] { return ParseRenaming(tokens); });
  } else if (tokens.Accept("DISTINCT")) {
    query.distinct = true;
  } else if (tokens.Accept("AS")) {
    query.from[0].first.alias = tokens.ExpectNameOrKeyword("an alias");
  } else if (tokens.Accept("AGGREGATE")) {
    ParseAggregate(tokens, query);
  } else if (tokens.Sees("ORDER")) {
    query.order_by = ParseQueryOrder(tokens);
  } else if (std::optional<JoinClause> join = ParseJoin(tokens)) {
    query.from[0].joins.push_back(*std::move(join));
  } else if (word.kind == TokenKind::kWord) {
    FailUnsupported(word.span, "the pipe operator " + Uppercase(word.text));
  } else {
    tokens.FailExpecting("a pipe operator, such as WHERE");
  }
  return query;
}

}  // namespace qe::sql
