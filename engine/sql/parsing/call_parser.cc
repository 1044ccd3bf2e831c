#include "engine/sql/parsing/call_parser.h"

#include <algorithm>
#include <utility>

#include "engine/base/text.h"
#include "engine/sql/parsing/expr_parser.h"
#include "engine/sql/parsing/nested_parser.h"
#include "engine/sql/parsing/select_parser.h"

namespace qe::sql {
namespace {

class CallParser {
 public:
  explicit CallParser(TokenStream& tokens)
      : tokens_(tokens), call_{.kind = ExprKind::kCall, .text = tokens.Take().text} {}

  Expr Parse() {
    if (!tokens_.Accept("(")) return std::move(call_);
    const std::string name = Lowercase(call_.text);
    if (name == "extract") {
      ParseExtract();
    } else if (name == "position") {
      ParsePosition();
    } else if (name == "trim") {
      ParseTrim();
    } else {
      ParseArguments();
      if (name == "columns") ParseColumnsExcluded(tokens_, call_);
      if (name == "substring" || name == "substr" || name == "overlay") ParseKeywordArguments();
    }
    tokens_.Expect(")");
    ParseClauses();
    if (!clauses_.empty()) call_.clauses = std::make_shared<const CallClauses>(std::move(clauses_));
    return std::move(call_);
  }

 private:
  void ParseArgument() { call_.args.push_back(ParseExpr(tokens_)); }

  void ParseExtract() {
    if (tokens_.Peek().kind != TokenKind::kString && !tokens_.SeesName())
      tokens_.FailExpecting("a field, such as YEAR");
    const Token& field = tokens_.Take();
    call_.text = "date_part";
    call_.args.push_back({ExprKind::kString, field.span, Lowercase(field.text)});
    tokens_.Expect("FROM");
    ParseArgument();
  }

  void ParsePosition() {
    Expr wanted = ParseExpr(tokens_, Tighter(Precedence::kComparison));
    tokens_.Expect("IN");
    call_.text = "strpos";
    call_.args = {ParseExpr(tokens_), std::move(wanted)};
  }

  void ParseTrim() {
    call_.text = "btrim";
    if (tokens_.Accept("LEADING")) {
      call_.text = "ltrim";
    } else if (tokens_.Accept("TRAILING")) {
      call_.text = "rtrim";
    } else {
      tokens_.Accept("BOTH");
    }
    if (!tokens_.Sees("FROM")) call_.args = ParseExprs(tokens_);
    if (tokens_.Accept("FROM")) call_.args.insert(call_.args.begin(), ParseExpr(tokens_));
  }

  void ParseKeywordArguments() {
    if (call_.args.size() != 1) return;
    if (tokens_.Accept("PLACING")) ParseArgument();
    if (tokens_.Accept("FROM")) {
      ParseArgument();
    } else if (tokens_.Sees("FOR")) {
      call_.args.push_back({ExprKind::kNumber, tokens_.Peek().span, "1"});
    }
    if (tokens_.Accept("FOR")) ParseArgument();
  }

  void ParseArguments() {
    if (tokens_.Sees(")")) return;
    clauses_.distinct = !tokens_.Accept("ALL") && tokens_.Accept("DISTINCT");
    if (tokens_.Sees("*")) {
      call_.args.push_back({ExprKind::kStar, tokens_.Take().span});
    } else {
      call_.args = ParseCallArguments(tokens_, call_.text);
    }
    ParseNullTreatment();
    clauses_.order_by = ParseOrderBy(tokens_);
    ParseNullTreatment();
  }

  void ParseNullTreatment() {
    if (!tokens_.Accept("RESPECT NULLS")) clauses_.ignores_nulls |= tokens_.Accept("IGNORE NULLS");
  }

  void ParseClauses() {
    if (clauses_.order_by.empty() && tokens_.Accept("WITHIN GROUP (")) {
      if (!tokens_.Sees("ORDER")) tokens_.FailExpecting("ORDER BY");
      clauses_.within_group = true;
      clauses_.order_by = ParseOrderBy(tokens_);
      tokens_.Expect(")");
    }
    ParseNullTreatment();
    if (tokens_.Accept("FILTER (")) {
      tokens_.Expect("WHERE");
      clauses_.filter = ParseExpr(tokens_);
      tokens_.Expect(")");
    }
    ParseNullTreatment();
    // Anywhere else OVER is a name, such as this call's alias.
    if (tokens_.Sees("OVER (") || (tokens_.Sees("OVER") && tokens_.SeesName(1))) {
      tokens_.Take();
      call_.over = std::make_shared<const WindowSpec>(ParseWindowSpec(tokens_));
    }
  }

  TokenStream& tokens_;
  Expr call_;
  CallClauses clauses_;
};

BoundSpec ParseBound(TokenStream& tokens) {
  if (tokens.Accept("UNBOUNDED PRECEDING")) return {FrameEdge::kUnboundedPreceding};
  if (tokens.Accept("UNBOUNDED FOLLOWING")) return {FrameEdge::kUnboundedFollowing};
  if (tokens.Accept("CURRENT ROW")) return {FrameEdge::kCurrentRow};
  Expr offset = ParseExpr(tokens, Tighter(Precedence::kComparison));
  if (tokens.Accept("PRECEDING")) return {FrameEdge::kPreceding, std::move(offset)};
  if (!tokens.Accept("FOLLOWING")) tokens.FailExpecting("PRECEDING or FOLLOWING");
  return {FrameEdge::kFollowing, std::move(offset)};
}

std::optional<FrameUnit> FrameUnitAhead(const TokenStream& tokens) {
  if (tokens.Sees("ROWS")) return FrameUnit::kRows;
  if (tokens.Sees("RANGE")) return FrameUnit::kRange;
  if (tokens.Sees("GROUPS")) return FrameUnit::kGroups;
  return std::nullopt;
}

FrameSpec ParseFrame(TokenStream& tokens, FrameUnit unit) {
  const Span first = tokens.Take().span;
  const bool between = tokens.Accept("BETWEEN");
  FrameSpec frame{unit, ParseBound(tokens), {FrameEdge::kCurrentRow}};
  if (between) {
    tokens.Expect("AND");
    frame.end = ParseBound(tokens);
  }
  frame.span = tokens.Since(first);
  if (!tokens.Accept("EXCLUDE")) return frame;
  const auto* words = std::ranges::find_if(
      kExclusionWords, [&](std::string_view phrase) { return tokens.Sees(phrase); });
  if (words == kExclusionWords.end()) tokens.FailExpecting("CURRENT ROW, GROUP, TIES or NO OTHERS");
  tokens.Expect(*words);
  frame.exclusion = static_cast<FrameExclusion>(words - kExclusionWords.begin());
  return frame;
}

}  // namespace

bool SeesCall(const TokenStream& tokens) {
  if (tokens.Sees("CURRENT_DATE") || tokens.Sees("CURRENT_TIMESTAMP") ||
      tokens.Sees("CURRENT_TIME"))
    return true;
  return tokens.Peek().kind == TokenKind::kWord && tokens.Sees("(", 1) &&
         (tokens.SeesName() || tokens.Sees("LEFT") || tokens.Sees("RIGHT") || tokens.Sees("LIKE"));
}

Expr ParseCall(TokenStream& tokens) { return CallParser(tokens).Parse(); }

WindowSpec ParseWindowSpec(TokenStream& tokens) {
  WindowSpec window;
  if (!tokens.Accept("(")) return {tokens.ExpectName("a window")};
  if (tokens.SeesName() && !tokens.Sees("PARTITION") && !FrameUnitAhead(tokens))
    window.base = tokens.ExpectName("a window");
  if (tokens.Accept("PARTITION")) {
    tokens.Expect("BY");
    window.partition_by = ParseExprs(tokens);
  }
  window.order_by = ParseOrderBy(tokens);
  if (const std::optional<FrameUnit> unit = FrameUnitAhead(tokens))
    window.frame = ParseFrame(tokens, *unit);
  tokens.Expect(")");
  return window;
}

}  // namespace qe::sql
