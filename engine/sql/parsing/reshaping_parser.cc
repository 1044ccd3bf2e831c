#include "engine/sql/parsing/reshaping_parser.h"

#include <utility>

#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/query_parser.h"
#include "engine/sql/parsing/select_parser.h"

namespace qe::sql {
namespace {

// Each expression stops before IN.
std::vector<Expr> ParseCells(TokenStream& tokens) {
  if (!SeesKeyList(tokens)) return {ParseExpr(tokens, Tighter(Precedence::kComparison))};
  tokens.Expect("(");
  std::vector<Expr> cells = ParseExprs(tokens);
  tokens.Expect(")");
  return cells;
}

LabeledRow ParseLabeledRow(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  std::vector<Expr> cells = ParseCells(tokens);
  const Span span = tokens.Since(first);
  return {std::move(cells), ParseAlias(tokens), span};
}

std::vector<LabeledRow> ParseLabeledRows(TokenStream& tokens) {
  return ParseList(tokens, [&] { return ParseLabeledRow(tokens); });
}

PivotKey ParsePivotKey(TokenStream& tokens) {
  PivotKey key{ParseCells(tokens)};
  if (!tokens.Accept("IN")) return key;
  if (tokens.SeesSubquery()) {
    key.query = ParseSubquery(tokens);
    return key;
  }
  tokens.Expect("(");
  key.values = ParseLabeledRows(tokens);
  tokens.Expect(")");
  // No column could stand here, so a bare name is a text.
  for (LabeledRow& row : key.values) {
    for (Expr& cell : row.cells) {
      if (cell.kind == ExprKind::kColumn && cell.names.size() == 1)
        cell = {ExprKind::kString, cell.span, cell.names[0].text};
    }
  }
  return key;
}

std::vector<SelectItem> ParseMeasures(TokenStream& tokens) {
  return ParseList(tokens, [&] {
    SelectItem measure{ParseExpr(tokens)};
    if (!tokens.Sees("FOR")) measure.alias = ParseAlias(tokens);
    return measure;
  });
}

std::vector<Name> ParseBareNames(TokenStream& tokens) {
  return ParseList(tokens, [&] { return tokens.ExpectName("a column name"); });
}

Pivot ParsePivotQuery(TokenStream& tokens) {
  Pivot pivot;
  if (!tokens.Sees("USING") && !tokens.Sees("GROUP")) {
    tokens.Expect("ON");
    pivot.keys = ParseList(tokens, [&] { return ParsePivotKey(tokens); });
  }
  if (tokens.Accept("USING")) pivot.measures = ParseMeasures(tokens);
  if (tokens.Accept("GROUP BY")) pivot.group_by = ParseBareNames(tokens);
  return pivot;
}

Pivot ParsePivotClause(TokenStream& tokens) {
  tokens.Expect("(");
  Pivot pivot{.measures = ParseMeasures(tokens)};
  tokens.Expect("FOR");
  do {
    pivot.keys.push_back(ParsePivotKey(tokens));
  } while (tokens.SeesName() || tokens.Sees("("));
  if (tokens.Accept("GROUP BY")) pivot.group_by = ParseBareNames(tokens);
  tokens.Expect(")");
  return pivot;
}

bool ParseIncludesNulls(TokenStream& tokens) {
  return !tokens.Accept("EXCLUDE NULLS") && tokens.Accept("INCLUDE NULLS");
}

Unpivot ParseUnpivotQuery(TokenStream& tokens, bool includes_nulls, Span span) {
  tokens.Expect("ON");
  Unpivot unpivot{
      includes_nulls, ParseLabeledRows(tokens), {"name", false, span}, {{"value", false, span}}};
  if (!tokens.Accept("INTO")) return unpivot;
  tokens.Expect("NAME");
  unpivot.name_column = tokens.ExpectName("a column name");
  if (!tokens.Accept("VALUES")) tokens.Expect("VALUE");
  unpivot.value_columns = tokens.Sees("(") ? tokens.ExpectColumnNames() : ParseBareNames(tokens);
  return unpivot;
}

Unpivot ParseUnpivotClause(TokenStream& tokens) {
  Unpivot unpivot{ParseIncludesNulls(tokens)};
  tokens.Expect("(");
  unpivot.value_columns = tokens.Sees("(") ? tokens.ExpectColumnNames()
                                           : std::vector{tokens.ExpectName("a column name")};
  tokens.Expect("FOR");
  unpivot.name_column = tokens.ExpectName("a column name");
  tokens.Expect("IN");
  tokens.Expect("(");
  unpivot.entries = ParseLabeledRows(tokens);
  tokens.Expect(")");
  tokens.Expect(")");
  return unpivot;
}

TableRef ParseSummarized(TokenStream& tokens) {
  if (tokens.SeesTableQuery()) tokens.Expect("TABLE");
  if (tokens.Sees("(") || !SeesQuery(tokens)) return ParseTableRef(tokens);
  const Span first = tokens.Peek().span;
  Select query = tokens.Nested([&] { return tokens.Nested([&] { return ParseQuery(tokens); }); });
  return {.kind = TableKind::kSubquery,
          .name = {.span = tokens.Since(first)},
          .subquery = std::make_shared<const Select>(std::move(query))};
}

Select QueryOfReshaping(Span span, Reshaping reshaping) {
  return {.span = span, .reshaping = std::make_shared<const Reshaping>(std::move(reshaping))};
}

}  // namespace

bool StartsReshaping(const TokenStream& tokens, size_t ahead) {
  return tokens.Sees("PIVOT", ahead) || tokens.Sees("UNPIVOT", ahead) ||
         tokens.Sees("SUMMARIZE", ahead);
}

bool SeesReshaping(const TokenStream& tokens, size_t ahead) {
  if (!StartsReshaping(tokens, ahead)) return false;
  const auto follows = [&](const char* word) { return tokens.Sees(word, ahead + 1); };
  if (tokens.Peek(ahead + 1).kind == TokenKind::kString || follows("(") || follows("SELECT") ||
      follows("FROM") || follows("WITH"))
    return true;
  if (!tokens.SeesName(ahead + 1)) return false;
  // In (pivot p JOIN q ON ...), the word is a table and the name is its alias.
  size_t depth = 0;
  for (size_t at = ahead + 2; tokens.Peek(at).kind != TokenKind::kEnd; ++at) {
    if (tokens.Sees("(", at)) ++depth;
    if (tokens.Sees(")", at) && depth-- == 0) return tokens.Sees("SUMMARIZE", ahead);
    if (depth > 0) continue;
    if (tokens.Sees("JOIN", at)) return false;
    if (tokens.Sees("ON", at) || tokens.Sees("USING", at) || tokens.Sees("GROUP", at)) break;
  }
  return true;
}

Select ParseReshaping(TokenStream& tokens) {
  const Span span = tokens.Peek().span;
  if (tokens.Accept("SUMMARIZE"))
    return QueryOfReshaping(span, {ParseSummarized(tokens), Summarize{}});
  if (tokens.Accept("PIVOT"))
    return QueryOfReshaping(span, {ParseTableRef(tokens), ParsePivotQuery(tokens)});
  tokens.Expect("UNPIVOT");
  const bool includes_nulls = ParseIncludesNulls(tokens);
  return QueryOfReshaping(span,
                          {ParseTableRef(tokens), ParseUnpivotQuery(tokens, includes_nulls, span)});
}

bool SeesReshapingClause(const TokenStream& tokens) {
  if (tokens.Sees("UNPIVOT INCLUDE NULLS") || tokens.Sees("UNPIVOT EXCLUDE NULLS")) return true;
  if (!tokens.Sees("PIVOT (") && !tokens.Sees("UNPIVOT (")) return false;
  // Before a list of names, the word is an alias.
  return !tokens.SeesName(2) || !(tokens.Sees(",", 3) || tokens.Sees(")", 3));
}

Select ParseReshapingClause(TokenStream& tokens, TableRef source) {
  const Span span = tokens.Peek().span;
  if (tokens.Accept("PIVOT"))
    return QueryOfReshaping(span, {std::move(source), ParsePivotClause(tokens)});
  tokens.Expect("UNPIVOT");
  return QueryOfReshaping(span, {std::move(source), ParseUnpivotClause(tokens)});
}

}  // namespace qe::sql
