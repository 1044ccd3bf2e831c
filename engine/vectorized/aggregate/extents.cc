#include "engine/vectorized/aggregate/extents.h"

#include <algorithm>
#include <utility>

#include "engine/base/accountant.h"
#include "engine/base/watch.h"
#include "engine/types/packed.h"
#include "engine/vectorized/aggregate/percentiles.h"
#include "engine/vectorized/aggregate/value_counts.h"
#include "engine/vectorized/held/collector.h"

namespace qe::vectorized {
namespace {

// Which of `count` rows a positional function picks.
std::optional<size_t> PickedPlace(const AggregateCall& call, size_t count) {
  if (count == 0) return std::nullopt;
  switch (call.function) {
    case AggregateFunction::kFirstValue: return 0;
    case AggregateFunction::kLastValue: return count - 1;
    case AggregateFunction::kNthValue: return NthPlace(*call.second->AsLiteral(), count);
    default: return count == 1 ? std::optional<size_t>(0) : std::nullopt;
  }
}

void Pick(const AggregateCall& call, const Vector& argument, const RowSets& sets,
          FlatColumn& results) {
  Dispatch(results.representation(), [&]<typename T>() {
    for (size_t i = 0; i < sets.size(); ++i) {
      const std::optional<size_t> place = PickedPlace(call, sets.RowsIn(i));
      const uint32_t row = place ? sets.RowAt(i, *place) : 0;
      if (place && !argument.IsNull(row)) {
        results.Push(argument.as<T>()[row]);
      } else {
        results.PushNull();
      }
    }
  });
}

// Folds each set's rows from the left. A set that only adds rows to the one before goes on
// from there, so a running frame takes linear time.
template <typename Restart, typename Add, typename Result>
void FoldEach(const RowSets& sets, FlatColumn& results, Restart restart, Add add, Result result) {
  const RowSets::Part extents = sets.parts()[0];
  for (size_t i = 0; i < sets.size(); ++i) {
    Checkpoint();
    if (i > 0 && sets.parts().size() == 1 && extents[i].begin == extents[i - 1].begin &&
        extents[i].end >= extents[i - 1].end) {
      for (uint32_t row = extents[i - 1].end; row < extents[i].end; ++row) add(row);
    } else {
      restart();
      sets.ForEachRow(i, add);
    }
    if (sets.RowsIn(i) == 0) {
      results.PushNull();
    } else {
      results.Push(result());
    }
  }
}

// As in the oracle, a string that a separator or a value would make too long is a `limit` error.
void Concatenate(const AggregateCall& call, const Arguments& arguments, const RowSets& sets,
                 FlatColumn& results) {
  const Value* literal = call.second->AsLiteral();
  CountedVector<char> text;
  bool is_first = true;
  const auto append = [&](std::string_view more) {
    text.insert(text.end(), more.begin(), more.end());
  };
  const auto restart = [&] {
    text.clear();
    is_first = true;
  };
  const auto add = [&](uint32_t row) {
    if (!std::exchange(is_first, false) &&
        !(literal != nullptr ? literal->is_null() : arguments.second.IsNull(row)))
      append(literal != nullptr ? literal->string() : arguments.second.as<StringRef>()[row].view());
    append(arguments.first.as<StringRef>()[row].view());
    RequireShortResult(text.size(), call.span);
  };
  FoldEach(sets, results, restart, add, [&] { return StringRef({text.data(), text.size()}); });
}

void Lists(const AggregateCall& call, const Vector& argument, const RowSets& sets,
           FlatColumn& results) {
  const DataType type = call.argument.type();
  CountedVector<char> list;
  Packer item;
  const auto add = [&](uint32_t row) {
    item.Clear();
    if (argument.representation == Representation::kString && !argument.IsNull(row)) {
      const std::string_view bytes = argument.as<StringRef>()[row].view();
      item.Add(IsNested(type) ? Item::Nested(bytes) : Item::Bytes(bytes));
    } else {
      item.Add(Item::Of(argument.At(row), type));
    }
    list.insert(list.end(), item.packed().begin(), item.packed().end());
    RequireShortResult(list.size(), call.span);
  };
  FoldEach(
      sets, results, [&] { list.clear(); }, add,
      [&] { return StringRef({list.data(), list.size()}); });
}

void Products(const Vector& argument, const RowSets& sets, FlatColumn& results) {
  double product = 1;
  FoldEach(
      sets, results, [&] { product = 1; },
      [&](uint32_t row) { product *= argument.as<double>()[row]; }, [&] { return product; });
}

// For the functions that have no faster way than their definition.
void ByDefinition(const AggregateCall& call, const Vector& argument, const RowSets& sets,
                  FlatColumn& results) {
  const Value second = call.second ? *call.second->AsLiteral() : Value();
  Charge held;
  for (size_t i = 0; i < sets.size(); ++i) {
    Checkpoint();
    // A function may copy its rows once.
    held.Resize(std::max(held.bytes(), 2 * sets.RowsIn(i) * sizeof(AggregateInput)));
    std::vector<AggregateInput> inputs;
    inputs.reserve(sets.RowsIn(i));
    sets.ForEachRow(i, [&](uint32_t row) { inputs.push_back({argument.At(row), second}); });
    results.PushValue(
        AggregateOf({call.function, call.argument.type(), call.span}, std::move(inputs)));
  }
}

void Collect(const AggregateCall& call, const Arguments& arguments, size_t rows,
             const RowSets& sets, FlatColumn& results) {
  using enum AggregateFunction;
  switch (call.function) {
    case kPercentile:
    case kPercentileDisc: return Percentiles(call, arguments.first, rows, sets, results);
    case kStringAgg: return Concatenate(call, arguments, sets, results);
    case kList: return Lists(call, arguments.first, sets, results);
    case kProduct: return Products(arguments.first, sets, results);
    case kMode: return Modes(call, arguments.first, rows, sets, results);
    case kHistogram: return Histograms(call, arguments.first, rows, sets, results);
    default: return ByDefinition(call, arguments.first, sets, results);
  }
}

// Adds group i of `from`, or else its only group, to group i of `to`, for each of `count` groups.
void AddToEach(const Accumulator& from, bool has_one_group, Accumulator& to, size_t count) {
  CountedVector<StateMove> moves(count);
  for (uint32_t i = 0; i < count; ++i) moves[i] = {has_one_group ? 0 : i, 0, i};
  from.AddTo(std::array{&to}, moves);
}

}  // namespace

CallState::CallState(const AggregateCall& call, const Operator& owner, Representation argument,
                     bool checks_each_step)
    : kind_(StateKindOf(call, owner, checks_each_step).value()),
      argument_(argument),
      counts_(MakeAccumulator(StateKind::kCount, argument)),
      states_(MakeAccumulator(kind_, argument)) {
  counts_->Resize(1);
  states_->Resize(1);
}

void CallState::Add(const Arguments& arguments, uint32_t rows) {
  for (const auto& [kind, own] :
       {std::pair(StateKind::kCount, counts_.get()), {kind_, states_.get()}}) {
    const std::unique_ptr<Accumulator> added = MakeAccumulator(kind, argument_);
    added->Cover(arguments, std::array{Extent{0, rows}});
    AddToEach(*added, true, *own, 1);
  }
}

void CallState::Add(const CallState& later) {
  AddToEach(*later.counts_, true, *counts_, 1);
  AddToEach(*later.states_, true, *states_, 1);
}

FlatColumn AggregateExtents(const AggregateCall& call, const Operator& owner,
                            const Arguments& arguments, size_t rows, const RowSets& sets,
                            bool checks_each_step, Surroundings surroundings) {
  FlatColumn results(RepresentationOf(call.output, owner));
  if (const std::optional<StateKind> kind = StateKindOf(call, owner, checks_each_step)) {
    const auto cover = [&](StateKind covering) {
      auto states = MakeAccumulator(covering, arguments.first.representation);
      states->Cover(arguments, sets.parts()[0]);
      for (const RowSets::Part later : std::span(sets.parts()).subspan(1)) {
        const auto more = MakeAccumulator(covering, arguments.first.representation);
        more->Cover(arguments, later);
        AddToEach(*more, false, *states, later.size());
      }
      const auto part_of = covering == StateKind::kCount ? &CallState::counts : &CallState::states;
      if (surroundings.before != nullptr) {
        auto whole = MakeAccumulator(covering, arguments.first.representation);
        whole->Resize(sets.size());
        AddToEach((surroundings.before->*part_of)(), true, *whole, sets.size());
        AddToEach(*states, false, *whole, sets.size());
        states = std::move(whole);
      }
      if (surroundings.after != nullptr)
        AddToEach((surroundings.after->*part_of)(), true, *states, sets.size());
      return states;
    };
    const std::unique_ptr<Accumulator> counts = cover(StateKind::kCount);
    const std::unique_ptr<Accumulator> states = kind == StateKind::kCount ? nullptr : cover(*kind);
    Arena arena;
    const Vector values =
        (states ? states : counts)
            ->Results(call, *counts, results.representation(), {nullptr, sets.size()}, arena);
    results.Append(values.values, values.nulls, sets.size());
  } else if (ContractOf(call.function).family == AggregateFamily::kPositional) {
    Pick(call, arguments.first, sets, results);
  } else {
    Collect(call, arguments, rows, sets, results);
  }
  return results;
}

}  // namespace qe::vectorized
