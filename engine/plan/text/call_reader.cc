#include "engine/plan/text/call_reader.h"

#include "engine/base/error.h"
#include "engine/plan/text/notation.h"

namespace qe {
namespace {

FrameBound ReadBound(Cursor& line) {
  FrameBound bound{};
  const uint32_t begin = line.Position();
  if (std::optional<TypedValue> offset = line.AcceptLiteral())
    bound.offset = MakeLiteral(std::move(offset->value), offset->type, line.Since(begin));
  bound.edge = static_cast<FrameEdge>(line.ExpectOneOf(kFrameEdgeNames));
  return bound;
}

Frame ReadFrame(Cursor& line) {
  if (line.Accept("whole")) return {};
  Frame frame = Frame::Running(static_cast<FrameUnit>(line.ExpectOneOf(kFrameUnitNames)));
  if (!line.Accept("[")) return frame;
  frame.start = ReadBound(line);
  line.Expect(",");
  frame.end = ReadBound(line);
  if (line.Accept(", EXCLUDE"))
    frame.exclusion = static_cast<FrameExclusion>(line.ExpectOneOf(kFrameExclusionNames));
  line.Expect("]");
  return frame;
}

WindowCall ReadWindowFunction(Cursor& line, ExprReader& exprs, DefineOutput define) {
  const uint32_t begin = line.Position();
  const std::optional<Ranking> ranking = RankingNamed(Cursor(line).ReadWord());
  if (!ranking) return {ReadAggregateCall(line, exprs, define)};
  line.ReadWord();
  line.Expect("()");
  return MakeRankingCall(*ranking, define(kBigint), line.Since(begin));
}

}  // namespace

AggregateCall ReadAggregateCall(Cursor& line, ExprReader& exprs, DefineOutput define) {
  const uint32_t begin = line.Position();
  const std::optional<AggregateFunction> function = AggregateNamed(line.ReadWord());
  if (!function) Fail(ErrorCategory::kBind, line.Since(begin), "no such aggregate function");
  line.Expect("(");
  const bool distinct = line.Accept("DISTINCT");
  const bool counts_rows = function == AggregateFunction::kCount && line.Accept("*");
  const ScalarExpr argument = counts_rows ? MakeBoolean(true) : exprs.Read();
  AggregateCall call{.output = define(ResultType(*function, argument.type()).value_or(kBigint)),
                     .function = counts_rows ? AggregateFunction::kCountRows : *function,
                     .argument = argument,
                     .distinct = distinct};
  while (line.Accept(",")) {
    if (line.Accept("order=[")) {
      call.order = ReadSortKeys(line, exprs);
    } else {
      std::optional<ScalarExpr>& part = line.Accept("filter=") ? call.filter : call.second;
      part = exprs.Read();
    }
  }
  line.Expect(")");
  call.span = line.Since(begin);
  return call;
}

WindowCall ReadWindowCall(Cursor& line, ExprReader& exprs, DefineOutput define) {
  WindowCall call = ReadWindowFunction(line, exprs, define);
  for (const char* token : {"OVER", "(", "partition=["}) line.Expect(token);
  call.partition = exprs.ReadList("]");
  for (const char* token : {",", "order=["}) line.Expect(token);
  call.order = ReadSortKeys(line, exprs);
  if (!call.ranking) {
    for (const char* token : {",", "frame="}) line.Expect(token);
    call.frame = ReadFrame(line);
  }
  line.Expect(")");
  return call;
}

std::vector<SortKey> ReadSortKeys(Cursor& line, ExprReader& exprs) {
  std::vector<SortKey> keys;
  line.ReadList("]", [&] {
    SortKey key{exprs.Read()};
    key.descending = !line.Accept("ASC") && line.Accept("DESC");
    key.nulls_first = line.Accept("NULLS FIRST") || (!line.Accept("NULLS LAST") && key.descending);
    keys.push_back(std::move(key));
  });
  return keys;
}

}  // namespace qe
