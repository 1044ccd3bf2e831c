#include "engine/vectorized/aggregate/accumulator.h"

#include <cstring>

#include "engine/base/simd.h"
#include "engine/functions/moments.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/exact_sum.h"

namespace qe::vectorized {
namespace {

// A state has Add(value) and Merge(other). Its result is Plain(), if it has that and the call is no
// AVG, and else Result(call, count), where count > 0 unless it counts. One that owns memory says
// how much in heap_bytes().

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
  int64_t Plain() const { return count; }
};

struct NarrowSum {
  int64_t sum = 0;

  void Add(int64_t value) { sum += value; }
  void Merge(const NarrowSum& other) { sum += other.sum; }
  int64_t Plain() const { return sum; }
  Value Result(const AggregateCall& call, int64_t count) const {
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

// It keeps the extremes of its partial sums, so that it can go on from an earlier state.
struct CheckedSum {
  Int128 sum = 0;
  Int128 lowest = 0;
  Int128 highest = 0;

  void Add(int64_t value) { Merge({value, value, value}); }
  void Merge(const CheckedSum& later) {
    lowest = std::min(lowest, sum + later.lowest);
    highest = std::max(highest, sum + later.highest);
    sum += later.sum;
  }
  Value Result(const AggregateCall& call, int64_t /*count*/) const {
    if (!kInt64Range.Contains(Range{lowest, highest})) FailOverflow(call);
    return Value::Integer(sum);
  }
};

struct RealSum {
  DoubleSum sum;

  void Add(double value) { sum.Add(value); }
  void Merge(const RealSum& other) { sum.Add(other.sum); }
  void Save(std::string& bytes) const { sum.Save(bytes); }
  void AddSaved(std::string_view bytes) { sum.AddSaved(bytes); }
  size_t heap_bytes() const { return sum.heap_bytes(); }
  Value Result(const AggregateCall& call, int64_t count) const {
    return Value::Double(sum.Quotient(call.function == AggregateFunction::kAvg ? count : 1));
  }
};

struct DurationSum {
  IntervalSum sum;

  void Add(Int128 value) { sum.Add(value); }
  void Merge(const DurationSum& other) { sum.Merge(other.sum); }
  Value Result(const AggregateCall& call, int64_t count) const {
    return sum.Quotient(call.function == AggregateFunction::kAvg ? count : 1, call.span);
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
  T Plain() const { return T(best); }
  size_t heap_bytes() const
    requires kIsString
  {
    return best.capacity();
  }
};

template <AggregateFunction kFunction>
struct Bits {
  int64_t bits = kFunction == AggregateFunction::kBitAnd ? -1 : 0;

  void Add(int64_t value) { bits = CombinedBits(kFunction, bits, value); }
  void Merge(const Bits& other) { Add(other.bits); }
  int64_t Plain() const { return bits; }
};

// All functions of one argument keep the same sums, as do all those of two.
template <bool kPairs>
struct MomentSums {
  Moments<kPairs> moments;

  void Add(double y, double x = 0) { moments.Add(y, x); }
  void Merge(const MomentSums& other) { moments.Merge(other.moments); }
  void Save(std::string& bytes) const { moments.Save(bytes); }
  void AddSaved(std::string_view bytes) { moments.AddSaved(bytes); }
  size_t heap_bytes() const { return moments.heap_bytes(); }
  Value Result(const AggregateCall& call, int64_t /*count*/) const {
    return moments.Result(call.function);
  }
};
using SingleMoments = MomentSums<false>;
using PairMoments = MomentSums<true>;
template <typename State>
constexpr bool kIsMoments =
    std::is_same_v<State, SingleMoments> || std::is_same_v<State, PairMoments>;

template <typename T, typename State>
void AddRow(const Arguments& arguments, size_t row, State& state) {
  if constexpr (std::is_same_v<State, PairMoments>) {
    if (!arguments.second.IsNull(row))
      state.Add(arguments.first.as<T>()[row], arguments.second.as<double>()[row]);
  } else {
    state.Add(arguments.first.as<T>()[row]);
  }
}

template <typename T, typename State>
void AddRows(const Arguments& arguments, size_t begin, size_t end, State& state) {
  const auto add = [&] {
    for (size_t row = begin; row < end; ++row) {
      if (!arguments.first.IsNull(row)) AddRow<T>(arguments, row, state);
    }
  };
  if constexpr (kIsMoments<State>) return WithSimd(add);
  add();
}

// An extreme is saved as its value, a state of one word as that, and any other as a string of
// bytes.
template <typename State>
concept SavedAsValue = requires(State state) { state.seen; };
template <typename State>
concept SavedAsWord = !SavedAsValue<State> && sizeof(State) == sizeof(int64_t);

template <typename State>
StringRef SavedBytes(const State& state, std::string& scratch, Arena& arena) {
  if constexpr (std::is_trivially_copyable_v<State>) {
    return StringRef({reinterpret_cast<const char*>(&state), sizeof state});
  } else {
    scratch.clear();
    state.Save(scratch);
    return StringRef(arena.Copy(scratch));
  }
}

template <typename State>
void AddSavedBytes(std::string_view bytes, State& state) {
  if constexpr (std::is_trivially_copyable_v<State>) {
    State saved;
    std::memcpy(static_cast<void*>(&saved), bytes.data(), sizeof saved);
    state.Merge(saved);
  } else {
    state.AddSaved(bytes);
  }
}

// A queue of rows as two stacks: the states of the suffixes of its front, and one for its back.
template <typename T, typename State>
class SlidingState {
 public:
  explicit SlidingState(const Arguments& arguments) : arguments_(arguments) {}

  void AddTo(State& state, Extent extent) {
    if (extent.begin < front_.begin || extent.begin >= front_.end || extent.end < end_)
      Restart(extent);
    AddRows<T>(arguments_, end_, extent.end, back_);
    end_ = extent.end;
    state.Merge(suffixes_[extent.begin - front_.begin]);
    state.Merge(back_);
  }

 private:
  void Restart(Extent extent) {
    front_ = extent;
    end_ = extent.end;
    back_ = {};
    suffixes_.clear();
    suffixes_.resize(extent.size() + 1);
    for (size_t i = extent.size(); i-- > 0;) {
      suffixes_[i].Merge(suffixes_[i + 1]);
      AddRow<T>(arguments_, extent.begin + i, suffixes_[i]);
    }
  }

  const Arguments& arguments_;
  Extent front_{0, 0};
  uint32_t end_ = 0;
  CountedVector<State> suffixes_;
  State back_;
};

// Calls `result_at` only for the groups that `nulls` does not mark.
Vector Computed(Representation as, const uint8_t* nulls, size_t count, Arena& arena,
                absl::FunctionRef<Value(size_t)> result_at) {
  return Dispatch(as, [&]<typename T>() {
    T* values = arena.Filled(count, T());
    auto* marks = arena.Filled<uint8_t>(count, 1);
    for (size_t i = 0; i < count; ++i) {
      const Value result = nulls[i] != 0 ? Value() : result_at(i);
      if (result.is_null()) continue;
      values[i] = FromValue<T>(result);
      marks[i] = 0;
    }
    return Vector{as, values, CountMarked(marks, count) > 0 ? marks : nullptr};
  });
}

template <typename T, typename State>
class States final : public Accumulator {
 public:
  const State& operator[](size_t group) const { return states_[group]; }

  void Resize(size_t groups) override { states_.resize(groups); }

  void Update(const Arguments& given, const uint32_t* groups, size_t rows) override {
    const Arguments arguments = given;  // No store to a state can change a copy.
    State* states = states_.data();
    if constexpr (kIsMoments<State>) {
      UpdateMoments(arguments, groups, rows);
    } else if (const uint8_t* nulls = arguments.first.nulls) {
      for (size_t row = 0; row < rows; ++row) {
        if (nulls[row] == 0) AddRow<T>(arguments, row, states[groups[row]]);
      }
    } else if (states_.size() == 1) {
      State only = std::move(states[0]);  // In registers, where the loop can be vectorized.
      if constexpr (std::is_same_v<State, RealSum>) {
        only.sum.AddAll({arguments.first.as<double>(), rows});
      } else {
        for (size_t row = 0; row < rows; ++row) AddRow<T>(arguments, row, only);
      }
      states[0] = std::move(only);
    } else if (kIsCheap && states_.size() <= kFewGroups) {
      UpdateFew(arguments, groups, rows);
    } else {
      for (size_t row = 0; row < rows; ++row) AddRow<T>(arguments, row, states[groups[row]]);
    }
    CountHeapAfter(rows);
  }

  Vector Save(size_t begin, size_t count, Arena& arena) const override {
    const std::span states(states_.data() + begin, count);
    if constexpr (SavedAsValue<State>) {
      auto* values = arena.Allocate<T>(count);
      auto* nulls = arena.Allocate<uint8_t>(count);
      std::ranges::transform(states, values, &State::Plain);
      std::ranges::transform(states, nulls, [](const State& state) { return !state.seen; });
      return {kRepresentationOf<T>, values, nulls};
    } else if constexpr (SavedAsWord<State>) {
      auto* words = arena.Allocate<int64_t>(count);
      std::ranges::transform(states, words, &State::Plain);
      return {Representation::kInt64, words};
    } else {
      auto* texts = arena.Allocate<StringRef>(count);
      std::string scratch;
      for (size_t i = 0; i < count; ++i) texts[i] = SavedBytes(states[i], scratch, arena);
      return {Representation::kString, texts};
    }
  }

  void AddSaved(const Vector& saved, const uint32_t* groups, size_t rows) override {
    for (size_t row = 0; row < rows; ++row) {
      State& state = states_[groups[row]];
      if constexpr (SavedAsValue<State>) {
        if (!saved.IsNull(row)) state.Add(saved.as<T>()[row]);
      } else if constexpr (SavedAsWord<State>) {
        state.Merge({saved.as<int64_t>()[row]});
      } else {
        AddSavedBytes(saved.as<StringRef>()[row].view(), state);
      }
    }
    CountHeapAfter(rows);
  }

  size_t held_bytes() const override { return states_.capacity() * sizeof(State) + heap_.bytes(); }

  void Cover(const Arguments& arguments, std::span<const Extent> extents) override {
    SlidingState<T, State> sliding(arguments);
    states_.resize(extents.size());
    uint32_t reached = 0;
    for (size_t i = 0; i < extents.size(); ++i) {
      const auto [begin, end] = extents[i];
      if constexpr (std::is_same_v<State, Count>) {
        states_[i].count = end - begin;
      } else if (i > 0 && begin == extents[i - 1].begin && end >= extents[i - 1].end) {
        states_[i].Merge(states_[i - 1]);
        AddRows<T>(arguments, extents[i - 1].end, end, states_[i]);
      } else if (begin >= reached || begin == end) {
        AddRows<T>(arguments, begin, end, states_[i]);
      } else {
        sliding.AddTo(states_[i], extents[i]);
      }
      reached = std::max(reached, end);
      CountHeapAfter(1);
    }
  }

  void AddTo(std::span<Accumulator* const> owners,
             std::span<const StateMove> moves) const override {
    for (const auto [from, owner, to] : moves)
      static_cast<States*>(owners[owner])->states_[to].Merge(states_[from]);
  }

  Vector Results(const AggregateCall& call, const Accumulator& counts, Representation as,
                 Selection groups, Arena& arena) const override {
    const auto count_at = [&](size_t i) {
      return static_cast<const States<uint8_t, Count>&>(counts)[groups[i]].count;
    };
    auto* nulls = arena.Filled<uint8_t>(groups.count, 0);
    if (!IsCount(call.function)) {
      for (size_t i = 0; i < groups.count; ++i) nulls[i] = count_at(i) == 0;
    }
    if constexpr (requires(State state) { state.Result(call, 0); }) {
      if (call.function == AggregateFunction::kAvg || !requires(State state) { state.Plain(); }) {
        return Computed(as, nulls, groups.count, arena,
                        [&](size_t i) { return states_[groups[i]].Result(call, count_at(i)); });
      }
    }
    if constexpr (requires(State state) { state.Plain(); }) {
      using Element = decltype(State().Plain());
      auto* values = arena.Allocate<Element>(groups.count);
      for (size_t i = 0; i < groups.count; ++i) values[i] = states_[groups[i]].Plain();
      const Vector plain{kRepresentationOf<Element>, values,
                         CountMarked(nulls, groups.count) > 0 ? nulls : nullptr};
      return Converted(Canonical(plain, groups.count, arena), as, groups.count, arena);
    }
    FailInvariant("a state has a result");
  }

 private:
  static constexpr bool kIsCheap = std::is_same_v<State, Count> || std::is_same_v<State, NarrowSum>;
  static constexpr size_t kFewGroups = 16;

  // A row would often wait for the store of the one before. Taking turns among copies, none does.
  void UpdateFew(const Arguments arguments, const uint32_t* groups, size_t rows) {
    if constexpr (kIsCheap) {
      constexpr size_t kCopies = 8;
      std::array<std::array<State, kFewGroups>, kCopies> copies{};
      size_t row = 0;
      for (; row + kCopies <= rows; row += kCopies) {
        for (size_t i = 0; i < kCopies; ++i)
          AddRow<T>(arguments, row + i, copies[i][groups[row + i]]);
      }
      for (; row < rows; ++row) AddRow<T>(arguments, row, copies[0][groups[row]]);
      for (size_t group = 0; group < states_.size(); ++group) {
        for (const auto& copy : copies) states_[group].Merge(copy[group]);
      }
    }
  }

  // A state fills several cache lines, and its exact products need the fused multiply-add.
  void UpdateMoments(const Arguments& arguments, const uint32_t* groups, size_t rows) {
    constexpr size_t kAhead = 8;
    constexpr size_t kLineBytes = 64;
    WithSimd([=, states = states_.data()] {
      for (size_t row = 0; row < rows; ++row) {
        const auto* ahead =
            reinterpret_cast<const char*>(states + groups[std::min(row + kAhead, rows - 1)]);
        for (size_t at = 0; at < sizeof(State); at += kLineBytes) __builtin_prefetch(ahead + at);
        if (!arguments.first.IsNull(row)) AddRow<T>(arguments, row, states[groups[row]]);
      }
    });
  }

  // Looking at every state costs much less than the rows did, if it is done this seldom.
  void CountHeapAfter(size_t rows) {
    if constexpr (requires(State state) { state.heap_bytes(); }) {
      // A sum seldom gets a table, while any row may bring a longer string.
      constexpr size_t kRowsPerCount = std::is_same_v<T, StringRef> ? 1 : 32;
      uncounted_rows_ += rows;
      if (uncounted_rows_ < states_.size() * kRowsPerCount / 4) return;
      uncounted_rows_ = 0;
      size_t bytes = 0;
      for (const State& state : states_) bytes += state.heap_bytes();
      heap_.Resize(bytes);
    }
  }

  CountedVector<State> states_;
  Charge heap_;
  size_t uncounted_rows_ = 0;
};

template <bool kIsMax>
std::unique_ptr<Accumulator> MakeExtreme(Representation argument) {
  return Dispatch(argument, []<typename T>() -> std::unique_ptr<Accumulator> {
    return std::make_unique<States<T, Extreme<T, kIsMax>>>();
  });
}

StateKind SumKindOf(const AggregateCall& call, const Operator& owner, bool checks_each_step) {
  if (call.argument.type() == kDouble) return StateKind::kDoubleSum;
  if (call.argument.type() == kInterval) return StateKind::kIntervalSum;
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
    case StateKind::kIntervalSum: return std::make_unique<States<Int128, DurationSum>>();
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
