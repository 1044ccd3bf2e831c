#include "engine/sql/window_parser.h"

#include "engine/base/error.h"
#include "engine/sql/expr_parser.h"
#include "engine/sql/select_parser.h"

namespace qe::sql {
namespace {

[[noreturn]] void RefuseFrame(const TokenStream& tokens) {
  throw Error(ErrorCategory::kUnsupported, "unsupported frame", tokens.Peek().span,
              "a frame is RANGE or ROWS, then BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
}

std::optional<FrameUnit> ParseFrame(TokenStream& tokens) {
  if (tokens.Sees("GROUPS")) RefuseFrame(tokens);
  const bool rows = tokens.Accept("ROWS");
  if (!rows && !tokens.Accept("RANGE")) return std::nullopt;
  for (const char* word : {"BETWEEN", "UNBOUNDED", "PRECEDING", "AND", "CURRENT", "ROW"}) {
    if (!tokens.Accept(word)) RefuseFrame(tokens);
  }
  if (tokens.Sees("EXCLUDE")) RefuseFrame(tokens);
  return rows ? FrameUnit::kRows : FrameUnit::kRange;
}

}  // namespace

WindowSpec ParseWindowSpec(TokenStream& tokens) {
  WindowSpec window;
  tokens.Expect("(");
  if (tokens.Accept("PARTITION")) {
    tokens.Expect("BY");
    window.partition_by = tokens.CommaSeparated([&] { return ParseExpr(tokens); });
  }
  window.order_by = ParseOrderBy(tokens);
  window.frame = ParseFrame(tokens);
  tokens.Expect(")");
  return window;
}

}  // namespace qe::sql
