#include "engine/sql/parsing/select_parser.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"
#include "engine/sql/parsing/call_parser.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/reshaping_parser.h"
#include "engine/sql/parsing/sample_parser.h"

namespace qe::sql {
namespace {

// One item, or a list of them in parentheses.
template <typename Parse>
auto ParseOneOrList(TokenStream& tokens, Parse parse) {
  if (!tokens.Accept("(")) return std::vector{parse()};
  auto items = ParseList(tokens, parse);
  tokens.Expect(")");
  return items;
}

std::vector<Name> ParseExcluded(TokenStream& tokens) {
  // EXCEPT before a query is the set operation.
  const bool excepts = tokens.Sees("EXCEPT (") && tokens.SeesName(2) &&
                       !tokens.Sees("VALUES (", 2) && !tokens.SeesTableQuery(2) &&
                       !SeesReshaping(tokens, 2);
  if (!excepts && !tokens.Sees("EXCLUDE")) return {};
  tokens.Take();
  return ParseOneOrList(tokens, [&] { return tokens.ExpectName("a column name"); });
}

void ParseStarOptions(TokenStream& tokens, SelectItem& item) {
  item.excluded = ParseExcluded(tokens);
  if (tokens.Accept("REPLACE")) {
    item.replacements = ParseOneOrList(tokens, [&] {
      SelectItem replacement{ParseExpr(tokens)};
      tokens.Expect("AS");
      replacement.alias = tokens.ExpectNameOrKeyword("a column name");
      return replacement;
    });
  }
  if (tokens.Accept("RENAME"))
    item.renamings = ParseOneOrList(tokens, [&] { return ParseRenaming(tokens); });
}

// The words that are not reserved count only where they cannot be a column or its alias.
bool SeesEndOfList(const TokenStream& tokens) {
  constexpr std::array kEnds = {")",         ";",      "|>",     "FROM",  "WHERE",
                                "GROUP",     "HAVING", "ORDER",  "LIMIT", "OFFSET",
                                "INTERSECT", "UNION",  "EXCEPT", "USING"};
  const auto sees = [&](const char* phrase) { return tokens.Sees(phrase); };
  const bool fetches = (sees("FETCH FIRST") || sees("FETCH NEXT")) &&
                       (tokens.Peek(2).kind == TokenKind::kNumber || tokens.Sees("ROW ONLY", 2));
  const bool qualifies = sees("QUALIFY") && tokens.SeesName(1) && tokens.Sees("(", 2) &&
                         !tokens.Sees("BETWEEN", 1) && !tokens.Sees("ILIKE", 1);
  return tokens.Peek().kind == TokenKind::kEnd || std::ranges::any_of(kEnds, sees) || fetches ||
         qualifies || (sees("WINDOW") && tokens.Sees("AS (", 2));
}

Expr ParseGroupKey(TokenStream& tokens) {
  const Span first = tokens.Peek().span;
  Expr set{ExprKind::kGroupingSet};
  for (const std::string word : {"ROLLUP", "CUBE", "GROUPING SETS"}) {
    if (!set.text.empty() || !tokens.Accept(word + " (")) continue;
    set.text = word;
    set.args =
        tokens.CommaSeparated([&] { return tokens.Nested([&] { return ParseGroupKey(tokens); }); });
    tokens.Expect(")");
  }
  if (set.text.empty()) {
    if (!SeesKeyList(tokens)) return ParseExpr(tokens);
    set.args = ParseExprList(tokens);
  }
  set.span = tokens.Since(first);
  return set;
}

NamedWindow ParseNamedWindow(TokenStream& tokens) {
  Name name = tokens.ExpectName("a window's name");
  tokens.Expect("AS");
  return {std::move(name), ParseWindowSpec(tokens)};
}

OrderItem WithDirection(TokenStream& tokens, Expr key) {
  OrderItem item{std::move(key)};
  item.descending = !tokens.Accept("ASC") && tokens.Accept("DESC");
  if (tokens.Accept("NULLS")) {
    item.nulls_first = tokens.Accept("FIRST");
    if (!*item.nulls_first && !tokens.Accept("LAST")) tokens.FailExpecting("FIRST or LAST");
  }
  return item;
}

// A constant expression. A plain number that is no count is wrong already here.
Expr ParseCount(TokenStream& tokens, std::string_view where) {
  const Token& token = tokens.Peek();
  const bool is_number = token.kind == TokenKind::kNumber;
  if (tokens.Sees("-") || (is_number && !std::ranges::all_of(token.text, IsDigit)))
    tokens.ExpectCount(where);
  return ParseExpr(tokens);
}

void ParseSelectList(TokenStream& tokens, Select& select) {
  tokens.RefuseAs("INSERT", "INSERT after WITH or PREPARE");
  tokens.RefuseAs("DELETE", "DELETE after WITH or PREPARE");
  tokens.RefuseAs("UPDATE", "UPDATE after WITH or PREPARE");
  tokens.Expect("SELECT");
  if (tokens.Accept("DISTINCT ON")) {
    tokens.Expect("(");
    select.distinct_on = ParseExprs(tokens);
    tokens.Expect(")");
  } else {
    select.distinct = !tokens.Accept("ALL") && tokens.Accept("DISTINCT");
  }
  select.items = ParseList(tokens, [&] { return ParseSelectItem(tokens); });
}

void ParseFrom(TokenStream& tokens, Select& select) {
  if (tokens.Accept("FROM"))
    select.from = tokens.CommaSeparated([&] { return ParseFromItem(tokens); });
}

}  // namespace

bool ListGoesOn(TokenStream& tokens) { return tokens.Accept(",") && !SeesEndOfList(tokens); }

bool SeesKeyList(const TokenStream& tokens) {
  if (!tokens.Sees("(") || tokens.SeesSubquery()) return false;
  size_t depth = 0;
  for (size_t ahead = 0; tokens.Peek(ahead).kind != TokenKind::kEnd; ++ahead) {
    const auto sees = [&](const char* symbol) { return tokens.Sees(symbol, ahead); };
    if (sees("(") || sees("[") || sees("{")) ++depth;
    if (sees(",") && depth == 1) return true;
    if ((sees(")") || sees("]") || sees("}")) && --depth == 0) return ahead == 1;
  }
  return false;
}

void ParseColumnsExcluded(TokenStream& tokens, Expr& call) {
  if (call.args.size() != 1 || call.args[0].kind != ExprKind::kStar) return;
  for (const Name& name : ParseExcluded(tokens))
    call.args[0].args.push_back({.kind = ExprKind::kColumn, .span = name.span, .names = {name}});
  tokens.RefuseAs("REPLACE", "REPLACE inside COLUMNS");
  tokens.RefuseAs("RENAME", "RENAME inside COLUMNS");
}

Renaming ParseRenaming(TokenStream& tokens) {
  Name from = tokens.ExpectName("a column name");
  tokens.Expect("AS");
  return {std::move(from), tokens.ExpectNameOrKeyword("a new name")};
}

std::optional<Name> ParseAlias(TokenStream& tokens) {
  if (tokens.Accept("AS")) {
    if (tokens.Peek().kind != TokenKind::kString || tokens.Peek().text.empty())
      return tokens.ExpectNameOrKeyword("an alias");
    const Token& text = tokens.Take();
    return Name{text.text, true, text.span};
  }
  if (SeesAsOfJoin(tokens)) return std::nullopt;
  if (tokens.Sees("INTO") && tokens.SeesName(1)) return std::nullopt;
  constexpr std::array kClauses = {"SEMI JOIN", "ANTI JOIN", "QUALIFY", "FETCH FIRST",
                                   "FETCH NEXT"};
  const bool clause_follows =
      std::ranges::any_of(kClauses, [&](auto phrase) { return tokens.Sees(phrase); }) ||
      (tokens.Sees("WINDOW") && tokens.Sees("AS", 2));
  if (tokens.SeesName() && !clause_follows) return tokens.ExpectName("an alias");
  return std::nullopt;
}

SelectItem ParseSelectItem(TokenStream& tokens) {
  SelectItem item{tokens.Sees("*") ? Expr{ExprKind::kStar, tokens.Take().span} : ParseExpr(tokens)};
  if (item.expr.kind == ExprKind::kStar) {
    ParseStarOptions(tokens, item);
  } else {
    item.alias = ParseAlias(tokens);
  }
  return item;
}

Select ParseSelect(TokenStream& tokens) {
  Select select{.span = tokens.Peek().span};
  const SelectItem star{{ExprKind::kStar, select.span}};
  if (tokens.Accept("TABLE")) {
    select.items = {star};
    select.from = {{ParseTableName(tokens)}};
    return select;
  }
  ParseFrom(tokens, select);
  if (select.from.empty() || tokens.Sees("SELECT")) {
    ParseSelectList(tokens, select);
  } else {
    select.items = {star};
  }
  tokens.RefuseAs("INTO", "SELECT INTO");
  if (select.from.empty()) ParseFrom(tokens, select);
  select.sample = ParseUsingSample(tokens);
  if (tokens.Accept("WHERE")) select.where = ParseExpr(tokens);
  if (tokens.Accept("GROUP")) {
    tokens.Expect("BY");
    select.group_by_all = tokens.Accept("ALL");
    if (!select.group_by_all)
      select.group_by = ParseList(tokens, [&] { return ParseGroupKey(tokens); });
  }
  if (tokens.Accept("HAVING")) select.having = ParseExpr(tokens);
  if (tokens.Accept("WINDOW"))
    select.windows = tokens.CommaSeparated([&] { return ParseNamedWindow(tokens); });
  if (tokens.Accept("QUALIFY")) select.qualify = ParseExpr(tokens);
  if (select.sample == nullptr) select.sample = ParseUsingSample(tokens);
  return select;
}

std::vector<OrderItem> ParseOrderBy(TokenStream& tokens) {
  if (!tokens.Accept("ORDER")) return {};
  tokens.Expect("BY");
  tokens.RefuseAs("ALL", "ORDER BY ALL inside a call or a window");
  return ParseList(tokens, [&] { return WithDirection(tokens, ParseExpr(tokens)); });
}

std::vector<OrderItem> ParseQueryOrder(TokenStream& tokens) {
  if (!tokens.Sees("ORDER BY ALL")) return ParseOrderBy(tokens);
  tokens.Expect("ORDER BY");
  return {WithDirection(tokens, {ExprKind::kStar, tokens.Take().span})};
}

void ParseLimit(TokenStream& tokens, Select& select) {
  const auto accept_rows = [&] { return tokens.Accept("ROWS") || tokens.Accept("ROW"); };
  while (true) {
    if (!select.offset && tokens.Accept("OFFSET")) {
      select.offset = ParseCount(tokens, "after OFFSET");
      accept_rows();
    } else if (!select.limit && tokens.Accept("LIMIT")) {
      if (!tokens.Accept("ALL")) select.limit = ParseCount(tokens, "after LIMIT");
    } else if (!select.limit && (tokens.Accept("FETCH FIRST") || tokens.Accept("FETCH NEXT"))) {
      select.limit = Expr{ExprKind::kNumber, tokens.Peek().span, "1"};
      if (!accept_rows()) {
        select.limit = ParseCount(tokens, "after FETCH");
        if (!accept_rows()) tokens.FailExpecting("ROWS");
      }
      tokens.Refuse({"WITH TIES"});
      tokens.Expect("ONLY");
    } else {
      return;
    }
  }
}

}  // namespace qe::sql
