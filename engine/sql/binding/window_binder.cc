#include "engine/sql/binding/window_binder.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/functions/frame_offset.h"
#include "engine/plan/model/folding.h"
#include "engine/sql/binding/aggregate_binder.h"
#include "engine/sql/binding/aggregate_forms.h"
#include "engine/sql/binding/call_binder.h"
#include "engine/sql/binding/coercion.h"

namespace qe::sql {
namespace {

constexpr std::array kWindowFunctions = {"row_number", "rank",  "dense_rank", "percent_rank",
                                         "cume_dist",  "ntile", "lag",        "lead"};

// `window` together with the named ones that it builds on, each of which comes before it.
WindowSpec Completed(const WindowSpec& window, std::span<const NamedWindow> named) {
  WindowSpec whole = window;
  std::vector<std::string> names;
  names.reserve(named.size());
  for (const NamedWindow& definition : named) names.push_back(definition.name.text);
  while (whole.base) {
    const Name name = *whole.base;
    names.resize(ResolveName(name, names, "window"));
    const WindowSpec& base = named[names.size()].window;
    if (!whole.partition_by.empty() || (!whole.order_by.empty() && !base.order_by.empty()) ||
        (whole.frame && base.frame)) {
      Fail(ErrorCategory::kBind, name.span,
           "a window can add only the ORDER BY or frame that '{}' lacks", name.text);
    }
    whole.base = base.base;
    whole.partition_by = base.partition_by;
    if (whole.order_by.empty()) whole.order_by = base.order_by;
    if (!whole.frame) whole.frame = base.frame;
  }
  return whole;
}

class WindowBinder {
 public:
  WindowBinder(const ExprBinder& inside, const Expr& call)
      : binder_(inside),
        call_(call),
        spec_(inside.context().syntax.Keep(
            Completed(*call.over, inside.clause().calls->select.windows))),
        partition_(inside.BindEach(spec_.partition_by)),
        order_(inside.BindOrder(spec_.order_by)) {
    std::ranges::transform(partition_, partition_.begin(), AsKey);
  }

  ScalarExpr Bind(const std::string& name) {
    const CallClauses* clauses = call_.clauses.get();
    if (const std::optional<AggregateName> aggregate = FindAggregate(name)) {
      return BindAggregateForm(binder_, *aggregate, call_, [&](const AggregateCall& call) {
        return Add({.aggregate = call, .frame = BindFrame()});
      });
    }
    if (clauses != nullptr && clauses->distinct)
      Fail(ErrorCategory::kBind, call_.span, "only an aggregate takes DISTINCT");
    if (clauses != nullptr && !clauses->order_by.empty())
      FailUnsupported(call_.span, "ORDER BY in the arguments of " + Uppercase(name));
    if (clauses != nullptr && clauses->filter)
      Fail(ErrorCategory::kBind, call_.span, "only an aggregate takes FILTER");
    BindFrame();
    if (name == "lag" || name == "lead") return BindShift(name == "lag");
    RequireArguments(call_, name == "ntile" ? 1 : 0, name == "ntile" ? 1 : 0);
    if (name == "ntile") return BindTile();
    if (name == "cume_dist")
      return Expand("CAST($1 AS DOUBLE) / $2",
                    {Count(Frame::Running(FrameUnit::kRange)), Count({})});
    if (name == "percent_rank") {
      return Expand("CASE WHEN $2 > 1 THEN CAST($1 - 1 AS DOUBLE) / ($2 - 1) ELSE 0 END",
                    {Rank(Ranking::kRank, "rank"), Count({})});
    }
    return Rank(*RankingNamed(name), binder_.Spell(call_));
  }

 private:
  ScalarExpr Expand(std::string_view sql, const std::vector<ScalarExpr>& args) const {
    return binder_.Expand(sql, args, call_.span);
  }
  Column Output(std::string name, DataType type) const {
    return binder_.context().columns.New("", std::move(name), type);
  }

  ScalarExpr Add(WindowCall call) const {
    call.partition = partition_;
    call.order = order_;
    return MakeColumnRef(binder_.clause().calls->Add(call), call_.span);
  }

  ScalarExpr Rank(Ranking ranking, std::string name) const {
    return Add(MakeRankingCall(ranking, Output(std::move(name), kBigint), call_.span));
  }

  ScalarExpr Count(Frame frame) const {
    return Add({.aggregate = {Output("rows", kBigint), AggregateFunction::kCountRows,
                              MakeBoolean(true), call_.span},
                .frame = std::move(frame)});
  }

  ScalarExpr BindTile() const {
    const std::optional<int64_t> tiles = binder_.BindInteger(call_.args[0], "NTILE's argument");
    if (tiles.value_or(0) < 1)
      Fail(ErrorCategory::kBind, call_.args[0].span, "NTILE's argument must be positive");
    return CallFunction("tile", {Rank(Ranking::kRowNumber, "row"), Count({}), MakeInteger(*tiles)},
                        call_.span);
  }

  ScalarExpr BindShift(bool is_lag) const {
    RequireArguments(call_, 1, 3);
    std::vector<ScalarExpr> values = {binder_.Bind(call_.args[0])};
    const std::optional<int64_t> offset =
        call_.args.size() > 1 ? binder_.BindInteger(call_.args[1], "an offset") : 1;
    if (call_.args.size() > 2) values.push_back(binder_.Bind(call_.args[2]));
    if (values.size() > 1) Unify(values, Uppercase(call_.text), call_.span);
    const ScalarExpr& value = values[0];
    if (!offset) return MakeCast(MakeLiteral(Value(), value.type()), value.type(), call_.span);
    if (offset == 0) return value;

    const bool back = is_lag == (offset > 0);
    const Int128 distance = std::min<Int128>(*offset < 0 ? -Int128{*offset} : *offset, INT64_MAX);
    const bool skips_nulls = call_.clauses != nullptr && call_.clauses->ignores_nulls;
    const FrameBound bound{back ? FrameEdge::kPreceding : FrameEdge::kFollowing,
                           MakeInteger(skips_nulls ? 1 : distance)};
    WindowCall call{.aggregate = {Output(binder_.Spell(call_), value.type()),
                                  AggregateFunction::kFirstValue, value, call_.span},
                    .frame = {FrameUnit::kRows, bound, bound}};
    if (skips_nulls) {
      // Counts through all the rows on that side, from the nearest.
      call.aggregate.function = AggregateFunction::kNthValue;
      call.aggregate.second = MakeInteger(back ? -distance : distance);
      call.aggregate.filter = MakeCondition(expr::IsNull{true}, {value}, call_.span);
      (back ? call.frame.start : call.frame.end) = {back ? FrameEdge::kUnboundedPreceding
                                                         : FrameEdge::kUnboundedFollowing};
    }
    ScalarExpr found = Add(call);
    if (values.size() == 1) return found;
    if (skips_nulls) return MakeCoalesce({found, values[1]});
    return MakeIf(Expand("$1 > 0", {Count(call.frame)}), found, values[1]);
  }

  Frame BindFrame() {
    if (!spec_.frame) return order_.empty() ? Frame{} : Frame::Running(FrameUnit::kRange);
    const auto& [unit, start, end, span, exclusion] = *spec_.frame;
    if (start.edge > end.edge || start.edge == FrameEdge::kUnboundedFollowing ||
        end.edge == FrameEdge::kUnboundedPreceding) {
      Fail(ErrorCategory::kBind, span, "this frame ends before it starts");
    }
    if (start.edge == FrameEdge::kUnboundedPreceding && end.edge == FrameEdge::kUnboundedFollowing)
      return {.exclusion = exclusion};
    std::vector<ScalarExpr> offsets;
    for (const BoundSpec* bound : {&start, &end}) {
      if (bound->offset)
        offsets.push_back(binder_.BindConstant(*bound->offset, "a frame's offset"));
    }
    for (ScalarExpr& offset : offsets) {
      if (unit != FrameUnit::kRange && IsStringLiteral(offset)) offset = Convert(offset, kBigint);
    }
    const DataType key =
        unit == FrameUnit::kRange && !offsets.empty() ? MeasureKeyLike(offsets) : kBigint;
    for (const ScalarExpr& offset : offsets) {
      if (offset.AsLiteral() != nullptr && IsFrameOffset(*offset.AsLiteral(), offset.type(), key))
        continue;
      Fail(ErrorCategory::kBind, offset.span(),
           "this frame's offset must be {} that is not negative",
           unit != FrameUnit::kRange ? "an integer"
           : !IsNumeric(key)         ? "an interval"
                                     : "a number");
    }
    return {unit,
            {start.edge, start.offset ? std::optional(offsets.front()) : std::nullopt},
            {end.edge, end.offset ? std::optional(offsets.back()) : std::nullopt},
            exclusion};
  }

  // Converts a RANGE frame's key and offsets so that they add up, and returns the key's type.
  DataType MeasureKeyLike(std::vector<ScalarExpr>& offsets) {
    const Span span = spec_.frame->span;
    if (order_.size() != 1)
      Fail(ErrorCategory::kBind, span, "a RANGE frame with an offset needs one ORDER BY key");
    ScalarExpr& key = order_[0].expr;
    if (key.type() == kDate || key.type() == kTimeOfDay || IsTimestamp(key.type())) {
      for (ScalarExpr& offset : offsets) {
        if (offset.type() == kVarchar) offset = Convert(offset, kInterval);
        if (offset.type() == kBigint && key.type() == kDate)
          offset = Fold(binder_.Expand("$1 * INTERVAL '1 day'", {offset}, offset.span()));
      }
      if (key.type() == kDate) key = Convert(key, kTimestamp);
    } else if (IsNumeric(key.type())) {
      offsets.push_back(key);
      MakeComparable(offsets, span);
      key = offsets.back();
      offsets.pop_back();
    } else {
      Fail(ErrorCategory::kBind, span, "a RANGE frame with an offset cannot be ordered by {}",
           NameOf(key.type()));
    }
    return key.type();
  }

  const ExprBinder& binder_;
  const Expr& call_;
  const WindowSpec& spec_;
  std::vector<ScalarExpr> partition_;
  std::vector<SortKey> order_;
};

}  // namespace

bool NeedsWindow(const std::string& name) { return std::ranges::count(kWindowFunctions, name) > 0; }

ScalarExpr BindWindow(const ExprBinder& binder, const std::string& name, const Expr& expr) {
  if (!binder.clause().takes_windows) {
    Fail(ErrorCategory::kBind, expr.span, "a window function is not allowed in {}",
         binder.clause().name);
  }
  if (!IsAggregate(name) && !NeedsWindow(name)) {
    std::vector<std::string> names(kWindowFunctions.begin(), kWindowFunctions.end());
    std::ranges::move(AggregateNames(), std::back_inserter(names));
    throw Error(ErrorCategory::kUnsupported,
                fmt::format("window function {} is not supported", name), expr.span,
                Suggest(name, names));
  }
  Clause inside = binder.clause();
  inside.name = "a window function's arguments or keys";
  inside.takes_windows = false;
  return WindowBinder(binder.In(inside), expr).Bind(name);
}

}  // namespace qe::sql
