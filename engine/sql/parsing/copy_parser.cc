#include "engine/sql/parsing/copy_parser.h"

#include "engine/base/text.h"
#include "engine/sql/parsing/from_parser.h"
#include "engine/sql/parsing/query_parser.h"

namespace qe::sql {
namespace {

// `table [(name, ...)]`, as the query that it stands for.
SelectPtr ParseTableAsQuery(TokenStream& tokens) {
  Select select{.span = tokens.Peek().span};
  select.from = {{ParseTableName(tokens)}};
  if (tokens.Sees("(")) {
    for (const Name& name : tokens.ExpectColumnNames()) {
      Expr column{ExprKind::kColumn, name.span};
      column.names = {name};
      select.items.push_back({std::move(column)});
    }
  } else {
    select.items.push_back({{ExprKind::kStar, select.span}});
  }
  return std::make_shared<const Select>(std::move(select));
}

Name ParsePath(TokenStream& tokens) {
  const Span span = tokens.Peek().span;
  if (tokens.Accept("STDOUT")) return {"-", true, span};
  if (tokens.Peek().kind != TokenKind::kString) tokens.FailExpecting("a path in single quotes");
  return {tokens.Take().text, true, span};
}

CopyOption ParseCopyOption(TokenStream& tokens) {
  if (tokens.Peek().kind != TokenKind::kWord) tokens.FailExpecting("an option, such as FORMAT");
  const Span first = tokens.Peek().span;
  CopyOption option{Uppercase(tokens.Take().text)};
  if (option.name == "PARTITION_BY") {
    option.columns =
        tokens.Sees("(") ? tokens.ExpectColumnNames() : std::vector{tokens.ExpectName("a column")};
  } else if (const TokenKind kind = tokens.Peek().kind;
             kind == TokenKind::kWord || kind == TokenKind::kString || kind == TokenKind::kNumber)
    option.value = tokens.Take().text;
  option.span = tokens.Since(first);
  return option;
}

}  // namespace

Copy ParseCopy(TokenStream& tokens) {
  Copy copy{tokens.Sees("(") ? ParseSubquery(tokens) : ParseTableAsQuery(tokens)};
  tokens.RefuseAs("FROM", "COPY FROM");
  tokens.Expect("TO");
  copy.path = ParsePath(tokens);
  if (tokens.Accept("WITH (") || tokens.Accept("(")) {
    copy.options = tokens.CommaSeparated([&] { return ParseCopyOption(tokens); });
    tokens.Expect(")");
  }
  return copy;
}

}  // namespace qe::sql
