// Parses PIVOT, UNPIVOT and SUMMARIZE. None of these words is reserved.
//
// The first two have a form that is a query, and the standard's form, which follows a table:
//
//   PIVOT sales ON year IN (2023, 2024) USING SUM(amount)
//   FROM sales PIVOT (SUM(amount) FOR year IN (2023, 2024))
//
// The second parses as a subquery that holds the first.
#pragma once

#include "engine/sql/parsing/ast.h"
#include "engine/sql/parsing/token_stream.h"

namespace qe::sql {

// Whether one of the three words comes next. That is enough where only a query can stand.
bool StartsReshaping(const TokenStream& tokens, size_t ahead = 0);
// Whether such a query starts there, in a place where the word could also name a table or column.
bool SeesReshaping(const TokenStream& tokens, size_t ahead);
Select ParseReshaping(TokenStream& tokens);

// These two are for the standard's form.
bool SeesReshapingClause(const TokenStream& tokens);
Select ParseReshapingClause(TokenStream& tokens, TableRef source);

}  // namespace qe::sql
