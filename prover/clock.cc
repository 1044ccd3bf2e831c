#include "prover/clock.h"

#include <algorithm>

#include "prover/new_columns.h"

#include "engine/plan/model/subplan.h"

namespace qe::prover {
namespace {

constexpr const char* kClockName = "the clock";

// The time is the least value of the table, or kOpenTime if it has no rows.
class ClockOpener {
 public:
  OperatorPtr Rewrite(const OperatorPtr& original) {
    const OperatorPtr op =
        MapSubplans(MapInputs(original, [&](const OperatorPtr& input) { return Rewrite(input); }),
                    [&](const SubplanPtr& subplan) { return Rewrite(subplan->root); });
    const size_t before = readings_;
    Operator::Payload payload =
        MapExprs(op->payload(), [&](const ScalarExpr& expr) { return Rewrite(expr); });
    return readings_ == before ? op : op->WithPayload(std::move(payload));
  }

  bool is_read() const { return readings_ > 0; }
  const Table& clock() const { return clock_; }

 private:
  ScalarExpr Rewrite(const ScalarExpr& expr) {
    const Value* value = expr.AsLiteral();
    if (value == nullptr || !IsTimestamp(expr.type()) || *value != Value::Integer(kOpenTime))
      return MapArgs(expr, [&](const ScalarExpr& arg) { return Rewrite(arg); });
    ++readings_;
    const Column time = mint_.New("now", kTimestamp, kClockName);
    const AggregateCall least{mint_.New("now", kTimestamp), AggregateFunction::kMin,
                              MakeColumnRef(time)};
    const OperatorPtr scan =
        MakeOperator(Scan{clock_.schema(), kClockName, {time}, {0}}, {}, expr.span());
    const SubplanPtr reading = MakeSubplan(
        {SubqueryKind::kScalar, MakeOperator(Aggregate{{}, {least}}, {scan}, expr.span())});
    const ScalarExpr now = MakeCoalesce({MakeSubquery({reading, false}, std::nullopt, expr.span()),
                                         MakeLiteral(*value, kTimestamp)});
    return expr.type() == kTimestamp
               ? now
               : MakeCast(MakeCast(now, kTimestampTz, expr.span()), expr.type(), expr.span());
  }

  // Far from the ends of the calendar, nothing overflows just because of the time.
  const Table clock_{TableSchema{.name = kClockName,
                                 .columns = {{"now", kTimestamp, /*not_null=*/true}},
                                 .checks = {R"("now" BETWEEN '2000-01-01' AND '2200-01-01')"}}};
  NewColumns mint_{NewColumns::Purpose::kClock};
  size_t readings_ = 0;
};

}  // namespace

void OpenTheClock(Question& question) {
  ClockOpener opener;
  question.first = opener.Rewrite(question.first);
  question.second = opener.Rewrite(question.second);
  if (opener.is_read()) question.tables.by_name.emplace(kClockName, opener.clock());
}

void ReadTheClock(Counterexample& found) {
  const auto clock = found.tables.by_name.extract(kClockName);
  if (clock.empty()) return;
  clock.mapped().ForEachRow([&](const std::vector<Value>& row) {
    found.now = std::min(found.now.value_or(INT64_MAX), static_cast<int64_t>(row[0].integer()));
    return true;
  });
  if (!found.now) found.now = kOpenTime;
}

}  // namespace qe::prover
