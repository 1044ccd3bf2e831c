// The part of ExprWriter that writes aggregates and window functions.
#include <array>
#include <cmath>

#include "engine/base/text.h"
#include "engine/emit/expr_writer.h"
#include "engine/functions/helper_names.h"
#include "engine/plan/text/notation.h"

namespace qe::emit {

using enum AggregateFunction;
using enum SqlDialect;

class ExprWriter::CallWriter {
 public:
  // `over` is empty unless it is a window function.
  CallWriter(const ExprWriter& exprs, const AggregateCall& call, std::span<const OrderKey> ties,
             std::string over)
      : exprs_(exprs), speller_(exprs.speller_), call_(call), over_(std::move(over)) {
    order_ = exprs.Keys(call.order);
    if (ContractOf(call.function).observes_order && over_.empty())
      order_.insert(order_.end(), ties.begin(), ties.end());
  }

  std::string Write() const {
    const std::string name(NameOf(call_.function));
    if (speller_.Is(kQe)) {
      if (call_.function == kMode) return Mode();
      return Apply(IsPublic(call_.function) ? name : std::string(kHelperPrefix) + Lowercase(name));
    }
    const DataType type = call_.argument.type();
    if (!over_.empty() && !speller_.Is(kDuckdb) && (call_.distinct || !call_.order.empty()))
      Refuse("DISTINCT or ORDER BY in a window function's arguments");
    // Each has its own rules for the days of a month, if it takes intervals at all.
    if ((call_.function == kSum || call_.function == kAvg) && type == kInterval)
      Refuse(name + " of intervals");
    if (call_.distinct && ContractOf(call_.function).observes_order)
      Refuse(name + " with DISTINCT");
    switch (call_.function) {
      case kSum:
        if (type != kDouble) return Typed(Apply(name));
        // PostgreSQL starts from the first term, so its sum can be -0.0.
        return speller_.Is(kPostgres) ? speller_.Canonical(Apply(name), type) : Apply(name);
      case kAvg:
        if (!speller_.Is(kDatafusion, kSpark) || type == kDouble) return Typed(Apply(name));
        // Their averages of decimals keep only four more digits.
        return fmt::format("{} / NULLIF({}, 0)", Typed(Apply("SUM")), Apply("COUNT"));
      case kMin: return speller_.Canonical(Apply(type == kBoolean ? "BOOL_AND" : name), type);
      case kMax: return speller_.Canonical(Apply(type == kBoolean ? "BOOL_OR" : name), type);
      // Where a side is constant, DuckDB's are NaN.
      case kRegrSlope:
        if (!speller_.Is(kDuckdb)) return Apply(name);
        return fmt::format("CASE WHEN {} <> 0 THEN {} END", Apply("REGR_SXX"), Apply(name));
      case kCorr:
        if (!speller_.Is(kDuckdb)) return Apply(name);
        return fmt::format("CASE WHEN {} <> 0 AND {} <> 0 THEN {} END", Apply("REGR_SXX"),
                           Apply("REGR_SYY"), Apply(name));
      case kPercentile: return Percentile();
      case kStringAgg:
        if (speller_.Is(kSpark) || (!speller_.Is(kPostgres) && !HasConstantSeparator()))
          Refuse("this STRING_AGG");
        return Apply(name);
      case kFirstValue: return Nth(1);
      case kLastValue: return Nth(-1);
      case kNthValue:
        return Nth(call_.second->AsLiteral()->is_null() ? 0 : call_.second->AsLiteral()->integer());
      case kOnly: return fmt::format("CASE WHEN {} = 1 THEN {} END", Count(), Nth(1));
      case kList:
        // Spark's leaves out NULLs.
        if (speller_.Is(kSpark)) Refuse(name);
        return Apply(name);
      case kPercentileDisc: return DiscretePercentile();
      case kMode:
        // The others take any one of the values that tie.
        if (!speller_.Is(kPostgres) || call_.distinct || !over_.empty()) Refuse("this MODE");
        return speller_.Canonical(OfOrder("MODE()", call_.second->AsLiteral()->is_true()), type);
      case kProduct:
        if (!speller_.Is(kDuckdb)) Refuse(name);
        return Apply(name);
      case kHistogram:
      case kEntropy:
      case kMad:
      case kSkewness:
      case kKurtosis:
      case kWeightedPercentile: Refuse(name);
      default: return Apply(name);
    }
  }

 private:
  [[noreturn]] void Refuse(const std::string& what) const { speller_.Refuse(what, call_.span); }

  std::string Typed(const std::string& sql) const {
    return speller_.Cast(sql, call_.output.type());
  }

  bool HasConstantSeparator() const {
    return call_.second->AsLiteral() != nullptr && !call_.second->AsLiteral()->is_null();
  }

  std::string Argument() const {
    if (call_.function == kCountRows) return "*";
    if (!call_.distinct && call_.function != kMin && call_.function != kMax)
      return exprs_.Write(call_.argument);
    return (call_.distinct ? "DISTINCT " : "") +
           speller_.Comparable(exprs_.Operand(call_.argument), call_.argument.type(),
                               call_.function == kMin || call_.function == kMax);
  }

  // What follows the arguments.
  std::string Clauses() const {
    if (!call_.filter) return over_;
    if (speller_.Is(kSpark) && !over_.empty()) Refuse("FILTER or IGNORE NULLS in a window");
    return fmt::format(" FILTER (WHERE {}){}", exprs_.Write(*call_.filter), over_);
  }

  std::string Apply(std::string_view name, bool with_second = true) const {
    return fmt::format("{}({}{}{}){}", name, Argument(),
                       call_.second && with_second ? ", " + exprs_.Write(*call_.second) : "",
                       order_.empty() ? "" : ' ' + OrderByClause(order_, speller_), Clauses());
  }

  std::string Count() const { return "COUNT(*)" + Clauses(); }

  std::string Percentile() const {
    if (speller_.Is(kDuckdb)) return Apply("QUANTILE_CONT");
    if (speller_.Is(kSpark)) return Apply("PERCENTILE");
    if (call_.distinct || !over_.empty()) Refuse("a percentile with DISTINCT or OVER");
    return fmt::format("PERCENTILE_CONT({}) WITHIN GROUP (ORDER BY {}){}",
                       exprs_.Write(*call_.second), Argument(), Clauses());
  }

  // qe takes the direction from an ORDER BY, whose key only has to be some constant.
  std::string Mode() const {
    return fmt::format("MODE({}{}){}", Argument(),
                       call_.second->AsLiteral()->is_true() ? " ORDER BY TRUE DESC" : "",
                       Clauses());
  }

  std::string OfOrder(const std::string& function, bool descending) const {
    const std::vector<OrderKey> key = exprs_.Keys(std::array{SortKey{call_.argument, descending}});
    return fmt::format("{} WITHIN GROUP ({}){}", function, OrderByClause(key, speller_), Clauses());
  }

  std::string DiscretePercentile() const {
    const Value& fraction = *call_.second->AsLiteral();
    if (!speller_.Is(kPostgres, kDuckdb) || call_.distinct || !over_.empty() || fraction.is_null())
      Refuse("this PERCENTILE_DISC");
    const std::string function = fmt::format("PERCENTILE_DISC({})", std::abs(fraction.real()));
    return speller_.Canonical(OfOrder(function, fraction.real() < 0), call_.argument.type());
  }

  // `n` counts from 1, or from the end if it is negative.
  std::string Nth(Int128 n) const {
    if (n == 0 || n > INT32_MAX || n < -INT32_MAX) Refuse("NTH_VALUE at that position");
    const auto place = static_cast<int>(n);
    if (!over_.empty() && !call_.filter && order_.empty() && place >= -1) {
      return place > 1 ? fmt::format("NTH_VALUE({}, {}){}", Argument(), place, over_)
                       : Apply(place == 1 ? "FIRST_VALUE" : "LAST_VALUE", /*with_second=*/false);
    }
    if (speller_.Is(kSpark)) {
      if (call_.function != kOnly) Refuse(fmt::format("this {}", NameOf(call_.function)));
      return Apply("FIRST");
    }
    const std::string all = Apply("ARRAY_AGG", /*with_second=*/false);
    return place < 0 && speller_.Is(kPostgres)
               ? fmt::format("({})[{} - {}]", all, Count(), -place - 1)
               : fmt::format("({})[{}]", all, place);
  }

  const ExprWriter& exprs_;
  const Speller& speller_;
  const AggregateCall& call_;
  std::string over_;
  std::vector<OrderKey> order_;
};

std::vector<OrderKey> ExprWriter::Keys(std::span<const SortKey> keys) const {
  std::vector<OrderKey> written;
  written.reserve(keys.size());
  for (const SortKey& key : keys)
    written.push_back({Operand(key.expr), key.expr.type(), key.descending, key.nulls_first});
  return written;
}

std::string ExprWriter::Call(const AggregateCall& call, std::span<const OrderKey> ties) const {
  return CallWriter(*this, call, ties, "").Write();
}

std::string ExprWriter::Call(const WindowCall& call, std::span<const OrderKey> ties) const {
  const Frame& frame = call.frame;
  std::vector<std::string> clauses;
  if (!call.partition.empty()) {
    clauses.push_back("PARTITION BY " + Joined(call.partition, ", ", [&](const ScalarExpr& key) {
                        return speller_.Comparable(Operand(key), key.type(), false);
                      }));
  }
  std::vector<OrderKey> order = Keys(call.order);
  if (frame.unit == FrameUnit::kRows && !ties.empty() &&
      (frame.exclusion == FrameExclusion::kGroup || frame.exclusion == FrameExclusion::kTies))
    speller_.Refuse("a ROWS frame that excludes peers, over sorted rows", call.aggregate.span);
  // Tie-breaking keys are added only here. In other frames they would split rows that are peers.
  if (frame.unit == FrameUnit::kRows ||
      (frame.is_whole() && !call.ranking && ContractOf(call.aggregate.function).observes_order))
    order.insert(order.end(), ties.begin(), ties.end());
  if (order.empty() && !speller_.Is(kQe) &&
      (speller_.Is(kSpark) || frame.unit == FrameUnit::kGroups))
    order.push_back({"(0 + 0)", kBigint});
  if (!order.empty()) clauses.push_back(OrderByClause(order, speller_));

  if (frame.unit == FrameUnit::kGroups && speller_.Is(kSpark))
    speller_.Refuse("a GROUPS frame", call.aggregate.span);
  const auto bound = [&](const FrameBound& edge) {
    const std::string_view name = kFrameEdgeNames[static_cast<size_t>(edge.edge)];
    if (!edge.offset) return std::string(name);
    return fmt::format("{} {}",
                       speller_.FrameOffset(*edge.offset->AsLiteral(), edge.offset->type()), name);
  };
  if (!call.ranking && (!frame.is_whole() || !order.empty())) {
    clauses.push_back(fmt::format(
        "{} BETWEEN {} AND {}",
        frame.is_whole() ? "ROWS" : Uppercase(kFrameUnitNames[static_cast<size_t>(frame.unit)]),
        bound(frame.start), bound(frame.end)));
  }
  if (frame.exclusion != FrameExclusion::kNoOthers) {
    if (speller_.Is(kDatafusion, kSpark))
      speller_.Refuse("a frame with EXCLUDE", call.aggregate.span);
    clauses.push_back(
        fmt::format("EXCLUDE {}", kFrameExclusionNames[static_cast<size_t>(frame.exclusion)]));
  }
  const std::string over = " OVER (" + Joined(clauses, " ") + ')';
  if (!call.ranking) return CallWriter(*this, call.aggregate, {}, over).Write();
  const std::string rank = fmt::format("{}(){}", NameOf(*call.ranking), over);
  return speller_.Is(kDatafusion, kSpark) ? speller_.Cast(rank, kBigint) : rank;
}

}  // namespace qe::emit
