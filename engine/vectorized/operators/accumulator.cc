#include "engine/vectorized/operators/accumulator.h"

#include "engine/functions/moments.h"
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

template <AggregateFunction kFunction>
struct Bits {
  int64_t bits = kFunction == AggregateFunction::kBitAnd ? -1 : 0;

  void Add(int64_t value) { bits = CombinedBits(kFunction, bits, value); }
  void Merge(const Bits& other) { Add(other.bits); }
  Value Result(const AggregateCall& /*call*/, int64_t /*count*/) const {
    return Value::Integer(bits);
  }
};

// All functions of one argument keep the same sums, as do all those of two.
template <AggregateFunction kLike>
struct MomentSums {
  Moments moments;

  void Add(double y, Value x = {}) { moments.Add(kLike, {Value::Double(y), std::move(x)}); }
  void Merge(const MomentSums& other) { moments.Merge(other.moments); }
  Value Result(const AggregateCall& call, int64_t /*count*/) const {
    return moments.Result(call.function);
  }
};
using SingleMoments = MomentSums<AggregateFunction::kVarPop>;
using PairMoments = MomentSums<AggregateFunction::kCovarPop>;

template <typename T, typename State>
void AddRow(const Arguments& arguments, size_t row, State& state) {
  if constexpr (std::is_same_v<State, PairMoments>) {
    state.Add(arguments.first.as<T>()[row], arguments.second.At(row));
  } else {
    state.Add(arguments.first.as<T>()[row]);
  }
}

template <typename T, typename State>
void AddRows(const Arguments& arguments, size_t begin, size_t end, State& state) {
  for (size_t row = begin; row < end; ++row) {
    if (!arguments.first.IsNull(row)) AddRow<T>(arguments, row, state);
  }
}

// The states of blocks of rows, of pairs of those, and so on up.
template <typename T, typename State>
class SegmentTree {
 public:
  static constexpr size_t kBlockRows = 16;

  SegmentTree(const Arguments& arguments, size_t rows)
      : arguments_(arguments), blocks_(rows / kBlockRows), nodes_(2 * blocks_) {
    for (size_t block = 0; block < blocks_; ++block)
      AddRows<T>(arguments, block * kBlockRows, (block + 1) * kBlockRows, nodes_[blocks_ + block]);
    for (size_t node = 2 * blocks_; node-- > 2;) nodes_[node / 2].Merge(nodes_[node]);
  }

  // `extent` has at least kBlockRows rows.
  void AddTo(State& state, Extent extent) const {
    size_t low = (extent.begin + kBlockRows - 1) / kBlockRows;
    size_t high = extent.end / kBlockRows;
    AddRows<T>(arguments_, extent.begin, low * kBlockRows, state);
    AddRows<T>(arguments_, high * kBlockRows, extent.end, state);
    for (low += blocks_, high += blocks_; low < high; low /= 2, high /= 2) {
      if (low % 2 == 1) state.Merge(nodes_[low++]);
      if (high % 2 == 1) state.Merge(nodes_[--high]);
    }
  }

 private:
  const Arguments& arguments_;
  size_t blocks_;
  std::vector<State> nodes_;  // Node i has the children 2i and 2i + 1.
};

template <typename T, typename State>
class States final : public Accumulator {
 public:
  const State& operator[](size_t group) const { return states_[group]; }

  void Resize(size_t groups) override { states_.resize(groups); }

  void Update(const Arguments& given, const uint32_t* groups, size_t rows) override {
    const Arguments arguments = given;  // No store to a state can change a copy.
    State* states = states_.data();
    if (const uint8_t* nulls = arguments.first.nulls) {
      for (size_t row = 0; row < rows; ++row) {
        if (nulls[row] == 0) AddRow<T>(arguments, row, states[groups[row]]);
      }
    } else if (states_.size() == 1) {
      State only = std::move(states[0]);  // In registers, where the loop can be vectorized.
      for (size_t row = 0; row < rows; ++row) AddRow<T>(arguments, row, only);
      states[0] = std::move(only);
    } else {
      for (size_t row = 0; row < rows; ++row) AddRow<T>(arguments, row, states[groups[row]]);
    }
  }

  void Cover(const Arguments& arguments, size_t rows, std::span<const Extent> extents) override {
    using Tree = SegmentTree<T, State>;
    std::optional<Tree> tree;
    states_.resize(extents.size());
    uint32_t reached = 0;
    for (size_t i = 0; i < extents.size(); ++i) {
      const auto [begin, end] = extents[i];
      if constexpr (std::is_same_v<State, Count>) {
        states_[i].count = end - begin;
      } else if (i > 0 && begin == extents[i - 1].begin && end >= extents[i - 1].end) {
        states_[i].Merge(states_[i - 1]);
        AddRows<T>(arguments, extents[i - 1].end, end, states_[i]);
      } else if (begin >= reached || end - begin < 2 * Tree::kBlockRows) {
        AddRows<T>(arguments, begin, end, states_[i]);
      } else {
        if (!tree) tree.emplace(arguments, rows);
        tree->AddTo(states_[i], extents[i]);
      }
      reached = std::max(reached, end);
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

StateKind SumKindOf(const AggregateCall& call, const Operator& owner, bool checks_each_step) {
  if (call.argument.type() == kDouble) return StateKind::kDoubleSum;
  if (checks_each_step && OverflowDependsOnOrder(call, owner)) return StateKind::kCheckedSum;
  const Range range = FactsOf(call.argument, owner).range;
  const std::optional<Range> sums = RangeOfSums(range, owner.input()->properties().max_rows);
  return sums && kInt64Range.Contains(sums->Hull(range)) ? StateKind::kNarrowSum
                                                         : StateKind::kWideSum;
}

}  // namespace

std::optional<StateKind> StateKindOf(const AggregateCall& call, const Operator& owner,
                                     bool checks_each_step) {
  using enum AggregateFunction;
  switch (call.function) {
    case kCountRows:
    case kCount: return StateKind::kCount;
    case kMin:
    case kBoolAnd: return StateKind::kMin;
    case kMax:
    case kBoolOr: return StateKind::kMax;
    case kSum:
    case kAvg: return SumKindOf(call, owner, checks_each_step);
    case kBitAnd: return StateKind::kBitAnd;
    case kBitOr: return StateKind::kBitOr;
    case kBitXor: return StateKind::kBitXor;
    default: break;
  }
  if (ContractOf(call.function).family != AggregateFamily::kMoments) return std::nullopt;
  return call.second ? StateKind::kPairMoments : StateKind::kMoments;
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
    case StateKind::kBitAnd:
      return std::make_unique<States<int64_t, Bits<AggregateFunction::kBitAnd>>>();
    case StateKind::kBitOr:
      return std::make_unique<States<int64_t, Bits<AggregateFunction::kBitOr>>>();
    case StateKind::kBitXor:
      return std::make_unique<States<int64_t, Bits<AggregateFunction::kBitXor>>>();
    case StateKind::kMoments: return std::make_unique<States<double, SingleMoments>>();
    case StateKind::kPairMoments: return std::make_unique<States<double, PairMoments>>();
    case StateKind::kMin: return MakeExtreme<false>(argument);
    case StateKind::kMax: break;
  }
  return MakeExtreme<true>(argument);
}

}  // namespace qe::vectorized
