// Parses the clauses of one SELECT.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// Accepts a comma, and returns whether another item follows it. A list may end in a comma.
bool ListGoesOn(TokenStream& tokens);

template <typename Parse>
auto ParseList(TokenStream& tokens, Parse parse) {
  std::vector<decltype(parse())> items;
  do {
    items.push_back(parse());
  } while (ListGoesOn(tokens));
  return items;
}

// Whether a parenthesis holds no expression or several, and so starts no expression.
bool SeesKeyList(const TokenStream& tokens);

// From SELECT through QUALIFY. FROM may come first. Alone it stands for SELECT * FROM, as
// TABLE does.
Select ParseSelect(TokenStream& tokens);

SelectItem ParseSelectItem(TokenStream& tokens);
// For COLUMNS(* EXCLUDE (a, b)), whose star gets those columns as its arguments.
void ParseColumnsExcluded(TokenStream& tokens, Expr& call);
Renaming ParseRenaming(TokenStream& tokens);
std::optional<Name> ParseAlias(TokenStream& tokens);

// Empty unless ORDER BY comes next.
std::vector<OrderItem> ParseOrderBy(TokenStream& tokens);
// The same for a whole query, which may also have ORDER BY ALL.
std::vector<OrderItem> ParseQueryOrder(TokenStream& tokens);

// LIMIT, OFFSET and FETCH, if they come next.
void ParseLimit(TokenStream& tokens, Select& select);

}  // namespace qe::sql
