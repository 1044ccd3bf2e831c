#include "engine/vectorized/operators/accumulator.h"

#include "engine/plan/properties.h"
#include "engine/types/exact_sum.h"

namespace qe::vectorized {
namespace {

// A state has Add(value), Merge(other) and Result(call, count), where count > 0 unless it counts.

[[noreturn]] void FailOverflow(const AggregateCall& call) {
  throw FaultError(Fault::kOverflow, call.output.type(), "", call.span);
}

Value SumOrAverage(const IntegerSum& sum, const AggregateCall& call, int64_t count) {
  if (call.function == AggregateFunction::kAvg)
    return Value::Double(sum.Quotient(count, call.argument.type().scale));
  const std::optional<Int128> total = sum.Total(RangeOf(call.output.type()));
  if (!total) FailOverflow(call);
  return Value::Integer(*total);
}

struct Count {
  int64_t count = 0;

  void Add(uint8_t /*value*/) { ++count; }
  void Merge(const Count& other) { count += other.count; }
  Value Result(const AggregateCall& /*call*/, int64_t /*count*/) const {
    return Value::Integer(count);
  }
};

struct NarrowSum {
  int64_t sum = 0;

  void Add(int64_t value) { sum += value; }
  void Merge(const NarrowSum& other) { sum += other.sum; }
  Value Result(const AggregateCall& call, int64_t count) const {
    if (call.function == AggregateFunction::kSum) return Value::Integer(sum);
    IntegerSum wide;
    wide.Add(sum);
    return SumOrAverage(wide, call, count);
  }
};

struct WideSum {
  IntegerSum sum;

  void Add(Int128 value) { sum.Add(value); }
  void Merge(const WideSum& other) { sum.Add(other.sum); }
  Value Result(const AggregateCall& call, int64_t count) const {
    return SumOrAverage(sum, call, count);
  }
};

struct CheckedSum {
  int64_t sum = 0;
  bool overflowed = false;

  void Add(int64_t value) { overflowed |= __builtin_add_overflow(sum, value, &sum); }
  void Merge(const CheckedSum& other) {
    Check(sum == 0 && !overflowed, "a checked SUM runs on one thread");
    *this = other;
  }
  Value Result(const AggregateCall& call, int64_t /*count*/) const {
    if (overflowed) FailOverflow(call);
    return Value::Integer(sum);
  }
};

struct RealSum {
  DoubleSum sum;

  void Add(double value) { sum.Add(value); }
  void Merge(const RealSum& other) { sum.Add(other.sum); }
  Value Result(const AggregateCall& call, int64_t count) const {
    return Value::Double(sum.Quotient(call.function == AggregateFunction::kAvg ? count : 1));
  }
};

template <typename T, bool kIsMax>
struct Extreme {
  static constexpr bool kIsString = std::is_same_v<T, StringRef>;
  std::conditional_t<kIsString, std::string, T> best{};
  bool seen = false;

  void Add(const T& value) {
    const T current(best);
    if (seen && !(kIsMax ? Ordered(current) < Ordered(value) : Ordered(value) < Ordered(current)))
      return;
    seen = true;
    if constexpr (kIsString) {
      best = value.view();
    } else {
      best = value;
    }
  }
  void Merge(const Extreme& other) {
    if (other.seen) Add(T(other.best));
  }
  Value Result(const AggregateCall& /*call*/, int64_t /*count*/) const {
    return ToValue(T(best)).Canonical();
  }
};

template <typename T, typename State>
class States final : public Accumulator {
 public:
  const State& operator[](size_t group) const { return states_[group]; }

  void Resize(size_t groups) override { states_.resize(groups); }

  void Update(const Vector& argument, const uint32_t* groups, size_t rows) override {
    const T* values = argument.as<T>();
    State* states = states_.data();
    if (argument.nulls != nullptr) {
      for (size_t row = 0; row < rows; ++row) {
        if (argument.nulls[row] == 0) states[groups[row]].Add(values[row]);
      }
    } else if (states_.size() == 1) {
      State only = std::move(states[0]);  // In registers, where the loop can be vectorized.
      for (size_t row = 0; row < rows; ++row) only.Add(values[row]);
      states[0] = std::move(only);
    } else {
      for (size_t row = 0; row < rows; ++row) states[groups[row]].Add(values[row]);
    }
  }

  void Accumulate(const Vector& argument, std::span<const uint32_t> groups,
                  std::span<const uint8_t> continues) override {
    states_.resize(continues.size());
    for (size_t row = 0; row < groups.size(); ++row) {
      const uint32_t group = groups[row];
      if (continues[group] != 0 && groups[row - 1] != group)
        states_[group].Merge(states_[group - 1]);
      if (!argument.IsNull(row)) states_[group].Add(argument.as<T>()[row]);
    }
  }

  void Merge(const Accumulator& other, size_t begin, std::span<const uint32_t> targets) override {
    const auto& from = static_cast<const States&>(other);
    for (size_t i = 0; i < targets.size(); ++i) states_[targets[i]].Merge(from[begin + i]);
  }

  void Finish(const AggregateCall& call, const Accumulator& counts,
              FlatColumn& results) const override {
    results.Reserve(states_.size());
    for (size_t group = 0; group < states_.size(); ++group) {
      const int64_t count = static_cast<const States<uint8_t, Count>&>(counts)[group].count;
      results.PushValue(count > 0 || IsCount(call.function) ? states_[group].Result(call, count)
                                                            : Value());
    }
  }

 private:
  std::vector<State> states_;
};

template <bool kIsMax>
std::unique_ptr<Accumulator> MakeExtreme(Representation argument) {
  return Dispatch(argument, []<typename T>() -> std::unique_ptr<Accumulator> {
    return std::make_unique<States<T, Extreme<T, kIsMax>>>();
  });
}

}  // namespace

StateKind StateKindOf(const AggregateCall& call, const Operator& aggregate) {
  switch (call.function) {
    case AggregateFunction::kCountRows:
    case AggregateFunction::kCount: return StateKind::kCount;
    case AggregateFunction::kMin: return StateKind::kMin;
    case AggregateFunction::kMax: return StateKind::kMax;
    case AggregateFunction::kSum:
    case AggregateFunction::kAvg: break;
  }
  if (call.argument.type() == kDouble) return StateKind::kDoubleSum;
  if (DependsOnOrder(call, aggregate)) return StateKind::kCheckedSum;
  const Range range = FactsOf(call.argument, aggregate).range;
  const std::optional<Range> sums = RangeOfSums(range, aggregate.input()->properties().max_rows);
  return sums && kInt64Range.Contains(sums->Hull(range)) ? StateKind::kNarrowSum
                                                         : StateKind::kWideSum;
}

std::unique_ptr<Accumulator> MakeAccumulator(StateKind kind, Representation argument) {
  switch (kind) {
    case StateKind::kCount: return std::make_unique<States<uint8_t, Count>>();
    case StateKind::kNarrowSum: return std::make_unique<States<int64_t, NarrowSum>>();
    case StateKind::kWideSum:
      if (argument == Representation::kInt64) return std::make_unique<States<int64_t, WideSum>>();
      return std::make_unique<States<Int128, WideSum>>();
    case StateKind::kCheckedSum: return std::make_unique<States<int64_t, CheckedSum>>();
    case StateKind::kDoubleSum: return std::make_unique<States<double, RealSum>>();
    case StateKind::kMin: return MakeExtreme<false>(argument);
    case StateKind::kMax: break;
  }
  return MakeExtreme<true>(argument);
}

}  // namespace qe::vectorized
