#include "prover/encoding/operators.h"

#include <algorithm>
#include <deque>

#include "prover/encoding/aggregates.h"
#include "prover/encoding/expressions.h"
#include "prover/encoding/windows.h"

namespace qe::prover {
namespace {

Cells Beside(Cells left, const Cells& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// The same rows, for a reader that takes them all before it gives its first.
Relation ReadWhole(Relation rows) {
  rows.fails_first = rows.Fails();
  for (Slot& slot : rows.slots) slot.raises = rows.z3().bool_val(false);
  return rows;
}

// The same rows without their errors, which are added to `errors`.
Relation Settled(const Relation& rows, Terms& errors) {
  Relation settled = ReadWhole(rows);
  errors.push_back(std::exchange(settled.fails_first, Term(rows.z3().bool_val(false))));
  return settled;
}

class OperatorEncoder {
 public:
  static Relation Encode(const Operator& op, const Context& context) {
    Relation rows = std::visit(OperatorEncoder(op, context), op.payload());
    context.problem.Spend(rows.slots.size());
    return rows;
  }

  Relation operator()(const Scan& scan) const {
    return Picked(context_.tables.at(scan.table->name), scan.ordinals);
  }

  Relation operator()(const Values& values) const {
    Relation rows = Relation::Empty(z3_);
    for (const std::vector<ScalarExpr>& exprs : values.rows) {
      RowEvaluator row({context_, op_});
      Cells cells;
      for (const ScalarExpr& expr : exprs) cells.push_back(row.Value(expr));
      rows.slots.push_back({always_, std::move(cells), row.Fails()});
    }
    return rows;
  }

  Relation operator()(const GenerateSeries& series) const {
    constexpr int kMostConstant = 64;
    constexpr int kMostVarying = 4;
    RowEvaluator row({context_, op_});
    const Cell start = row.Value(series.start);
    const Cell stop = row.Value(series.stop);
    Relation rows{{}, InSlotOrder(z3_), row.Fails()};
    for (int i = 0;; ++i) {
      const Term value = Plus(start.value, Int128{i} * series.step);
      const Term left = Times(Minus(stop.value, value), series.step < 0 ? -1 : 1);
      const Term present = And(Not(start.null), Not(stop.null),
                               AtMost(Integer(z3_, series.includes_stop ? 0 : 1), left));
      if (present.is_false() || i == (present.is_true() ? kMostConstant : kMostVarying)) {
        problem_.NoteCut(present, "a series can be longer than the solver takes");
        return rows;
      }
      rows.slots.push_back({present, {{never_, value}}, never_});
    }
  }

  Relation operator()(const Filter& filter) const {
    Relation rows = Input();
    for (Slot& slot : rows.slots) {
      const Computed passes = EncodePredicate(filter.predicate, Row(slot));
      Raise(slot, passes.fails);
      slot.present = And(slot.present, passes.cell.value);
    }
    return rows;
  }

  Relation operator()(const Project& project) const {
    Relation rows = Input();
    for (Slot& slot : rows.slots) {
      RowEvaluator row(Row(slot));
      Cells cells;
      for (const ProjectItem& item : project.items) cells.push_back(row.Value(item.expr));
      Raise(slot, row.Fails());
      slot.cells = std::move(cells);
    }
    return rows;
  }

  Relation operator()(const Join& join) const {
    Terms first_errors;
    const Relation right = Settled(Input(1), first_errors);
    Relation left = Input(0);
    problem_.Spend(left.slots.size() * right.slots.size());
    std::vector<Relation> parts;
    std::vector<Terms> matches_of_right(right.slots.size());
    for (Slot& slot : left.slots) {
      Relation& pairs = parts.emplace_back(right);
      for (size_t i = 0; i < pairs.slots.size(); ++i) {
        Slot& pair = pairs.slots[i];
        const Computed matches = Matches(join, slot, pair);
        Raise(slot, And(pair.present, matches.fails));
        pair.present = And(pair.present, matches.cell.value);
        matches_of_right[i].push_back(And(slot.present, pair.present));
      }
      if (IsLeftOnly(join.kind)) {
        const Term matched = Any(z3_, pairs.Presences());
        slot.present = And(slot.present, join.kind == JoinKind::kSemi ? matched : Not(matched));
      }
    }
    first_errors.push_back(left.fails_first);
    left.fails_first = Any(z3_, first_errors);
    if (IsLeftOnly(join.kind)) return left;
    Relation joined =
        Paired(left, std::move(parts), join.kind != JoinKind::kInner, op_.input(1)->columns());
    if (join.kind != JoinKind::kFull) return joined;
    Relation unmatched = right;
    for (size_t i = 0; i < right.slots.size(); ++i) {
      Slot& slot = unmatched.slots[i];
      slot.present = And(slot.present, Not(Any(z3_, matches_of_right[i])));
      slot.cells = Beside(NullsFor(op_.input(0)->columns()), slot.cells);
    }
    return OneAfterTheOther({joined, unmatched});
  }

  Relation operator()(const Lateral& lateral) const {
    Relation left = Input();
    std::vector<Relation> parts;
    for (Slot& slot : left.slots) {
      Terms errors;
      parts.push_back(
          Settled(RowsFor(*lateral.subquery.As<expr::Subquery>()->plan, Row(slot)), errors));
      Raise(slot, errors[0]);
    }
    return Paired(left, std::move(parts), lateral.keeps_unmatched, lateral.columns);
  }

  Relation operator()(const SetOp& set) const {
    const Relation left = Side(set.items, 0, context_);
    const Relation right = Side(set.items, 1, context_);
    if (set.kind == SetKind::kUnionAll) return OneAfterTheOther({left, right});
    Relation rows = Canonicalized(left);
    const Relation others = Canonicalized(right);
    rows.fails_first = Or(rows.fails_first, others.Fails());
    const Relation given = rows;
    for (size_t i = 0; i < rows.slots.size(); ++i) {
      Slot& slot = rows.slots[i];
      const Term uses_one =
          Less(Count(z3_, EarlierEquals(given, i)), Count(z3_, Equals(others, slot.cells)));
      slot.present =
          And(slot.present, set.kind == SetKind::kIntersectAll ? uses_one : Not(uses_one));
    }
    return rows;
  }

  Relation operator()(const With& with) const {
    Terms errors;
    const Context::Shared shared{op_.input(0)->columns(), Settled(Input(0), errors)};
    Relation rows = Encode(*op_.input(1), Sharing(with.name, shared));
    rows.fails_first = Or(errors[0], rows.fails_first);
    return rows;
  }

  Relation operator()(const Recursive& recursive) const {
    constexpr size_t kMostConstantRounds = 64;
    constexpr size_t kMostVaryingRounds = 5;
    std::vector<Relation> rounds;
    for (Relation round = Side(recursive.items, 0, context_);;) {
      round = ReadWhole(recursive.distinct ? FirstOfEach(Canonicalized(round)) : round);
      if (!rounds.empty()) {
        // The round runs only if the one before had rows.
        const Term runs = Any(z3_, rounds.back().Presences());
        round.fails_first = And(runs, round.fails_first);
        for (Slot& slot : round.slots)
          slot.present = And(runs, slot.present, IsNew(recursive, rounds, slot));
      }
      rounds.push_back(round);
      const Term goes_on = And(Not(round.fails_first), Any(z3_, round.Presences()));
      if (goes_on.is_false() ||
          rounds.size() > (goes_on.is_true() ? kMostConstantRounds : kMostVaryingRounds)) {
        problem_.NoteCut(goes_on, "a recursion can go deeper than the solver follows");
        return OneAfterTheOther(rounds);
      }
      round.fails_first = never_;
      const Context::Shared before{op_.columns(), Concatenated(z3_, {round}, InSlotOrder(z3_))};
      round = Side(recursive.items, 1, Sharing(recursive.name, before));
    }
  }

  Relation operator()(const Ref& ref) const {
    const auto& [columns, rows] = *context_.shared.at(ref.name);
    std::vector<size_t> places;
    places.reserve(ref.items.size());
    for (const Ref::Item& item : ref.items)
      places.push_back(std::ranges::find(columns, item.source) - columns.begin());
    return Picked(rows, places);
  }

  Relation operator()(const Aggregate& aggregate) const {
    Terms errors;
    Relation keys = Settled(Input(), errors);
    std::vector<std::vector<Contribution>> contributions(aggregate.calls.size());
    for (Slot& slot : keys.slots) {
      RowEvaluator row(Row(slot));
      Cells cells;
      for (const ProjectItem& key : aggregate.keys) cells.push_back(row.Key(key.expr));
      errors.push_back(And(slot.present, row.Fails()));
      for (size_t i = 0; i < aggregate.calls.size(); ++i) {
        contributions[i].push_back(ContributionOf(aggregate.calls[i], Row(slot)));
        errors.push_back(And(slot.present, contributions[i].back().fails));
      }
      slot.cells = std::move(cells);
    }
    // A group stands in the slot of its first row.
    Relation groups = aggregate.keys.empty()
                          ? Relation{{{always_, {}, never_}}, InSlotOrder(z3_), never_}
                          : FirstOfEach(keys);
    for (Slot& group : groups.slots) {
      const Terms members = Equals(keys, group.cells);
      for (size_t i = 0; i < aggregate.calls.size(); ++i) {
        std::vector<Contribution> given = contributions[i];
        for (size_t row = 0; row < given.size(); ++row)
          given[row].counts = And(given[row].counts, members[row]);
        const Computed result =
            EncodeAggregate(problem_, aggregate.calls[i], std::move(given), keys.precedes);
        group.cells.push_back(result.cell);
        errors.push_back(And(group.present, result.fails));
      }
    }
    groups.fails_first = Any(z3_, errors);
    return groups;
  }

  Relation operator()(const Window& window) const {
    Relation rows = ReadWhole(Input());
    for (const WindowCall& call : window.calls) {
      const std::vector<Computed> values = EncodeWindowCall(call, op_, rows, context_);
      for (size_t i = 0; i < values.size(); ++i) {
        rows.slots[i].cells.push_back(values[i].cell);
        Raise(rows.slots[i], values[i].fails);
      }
    }
    return ReadWhole(rows);
  }

  Relation operator()(const Distinct&) const { return FirstOfEach(Canonicalized(Input())); }

  Relation operator()(const Sort& sort) const {
    Relation rows = Input();
    std::vector<Cells> keys;
    for (Slot& slot : rows.slots) {
      RowEvaluator row(Row(slot));
      keys.push_back(row.Keys(sort.keys));
      Raise(slot, row.Fails());
    }
    rows.precedes = SortedBy(z3_, sort.keys, std::move(keys), rows.precedes);
    return ReadWhole(rows);
  }

  Relation operator()(const Limit& limit) const {
    const bool reads_prefix = IsJoinFreeStream(*op_.input());
    if (reads_prefix && limit.end() == 0) {
      Relation none = Relation::Empty(z3_);
      for (const Operator* op = &op_; !op->inputs().empty() && op->As<Recursive>() == nullptr;
           op = op->input().get()) {
        if (op->As<Join>() != nullptr)
          none.fails_first = Or(none.fails_first, Encode(*op->input(1), context_).Fails());
      }
      return none;
    }
    const Relation given = reads_prefix ? Input() : ReadWhole(Input());
    const size_t count = given.slots.size();
    if (limit.offset == 0 && limit.end() >= count) return ReadWhole(given);
    problem_.Spend(count * count);
    Relation rows = given;
    for (size_t i = 0; i < count; ++i) {
      const Term place = given.PlaceOf(i);
      const Term is_read = Not(problem_.Outside(place, {0, Int128{limit.end()} - 1}));
      Slot& slot = rows.slots[i];
      slot.raises = And(slot.raises, is_read);
      slot.present =
          And(slot.present, is_read, Not(problem_.Outside(place, {limit.offset, count})));
    }
    return ReadWhole(rows);
  }

  Relation operator()(const Unnest&) const { throw Unencodable{"the solver does not take UNNEST"}; }
  Relation operator()(const Promql&) const { throw Unencodable{"the solver does not take PromQL"}; }
  Relation operator()(const Explain&) const { FailInvariant("EXPLAIN does not run its query"); }
  Relation operator()(const GroupRef&) const { FailInvariant("only the memo holds a GroupRef"); }

 private:
  OperatorEncoder(const Operator& op, const Context& context)
      : op_(op), context_(context), problem_(context.problem), z3_(problem_.z3()) {}

  Relation Input(size_t index = 0) const { return Encode(*op_.input(index), context_); }
  InputCells Row(const Slot& slot) const { return {context_, op_, {&slot.cells}}; }

  // The slot's row, if there is one, raises an error under that condition.
  static void Raise(Slot& slot, const Term& fails) {
    slot.raises = Or(slot.raises, And(slot.present, fails));
  }

  static Relation Picked(Relation rows, const std::vector<size_t>& places) {
    for (Slot& slot : rows.slots) {
      Cells cells;
      for (const size_t place : places) cells.push_back(slot.cells[place]);
      slot.cells = std::move(cells);
    }
    return rows;
  }

  Cells NullsFor(const std::vector<Column>& columns) const {
    Cells nulls;
    for (const Column& column : columns)
      nulls.push_back(problem_.codec().Encode(Value(), column.type()));
    return nulls;
  }

  Computed Matches(const Join& join, const Slot& left, const Slot& right) const {
    const InputCells pair{context_, op_, {&left.cells, &right.cells}};
    Computed matches = EncodePredicate(join.predicate, pair);
    if (!join.membership) return matches;
    const Computed member = EncodeExpr(*join.membership, pair);
    return {{never_, And(matches.cell.value, Not(member.Is(false)))},
            Or(matches.fails, And(matches.cell.value, member.fails))};
  }

  // Each left row beside each row of its part, or if it has none perhaps beside NULLs.
  Relation Paired(const Relation& left, std::vector<Relation> parts, bool keeps_unmatched,
                  const std::vector<Column>& right_columns) const {
    for (size_t i = 0; i < parts.size(); ++i) {
      if (keeps_unmatched) {
        const Slot padding{Not(Any(z3_, parts[i].Presences())), NullsFor(right_columns), never_};
        parts[i] =
            Concatenated(z3_, {parts[i], {{padding}, InSlotOrder(z3_), never_}}, InSlotOrder(z3_));
      }
      for (Slot& pair : parts[i].slots) {
        pair.present = And(left.slots[i].present, pair.present);
        pair.cells = Beside(left.slots[i].cells, pair.cells);
      }
    }
    Relation pairs = Concatenated(z3_, parts, left.precedes);
    pairs.fails_first = left.Fails();  // No LIMIT stops such a join early.
    return pairs;
  }

  // An error before the first row of a later part is raised only if the stream gets there, so it
  // takes a slot of its own.
  Relation OneAfterTheOther(const std::vector<Relation>& parts) const {
    std::vector<Relation> all = {parts[0]};
    for (const Relation& part : std::span(parts).subspan(1)) {
      const Slot start{never_, NullsFor(op_.columns()), part.fails_first};
      all.push_back({{start}, InSlotOrder(z3_), never_});
      all.push_back(part);
    }
    Relation rows = Concatenated(z3_, all, InSlotOrder(z3_));
    rows.fails_first = parts[0].fails_first;
    return rows;
  }

  Relation Side(const std::vector<SetItem>& items, size_t side, const Context& context) const {
    const std::vector<Column>& columns = op_.input(side)->columns();
    std::vector<size_t> places;
    places.reserve(items.size());
    for (const SetItem& item : items)
      places.push_back(std::ranges::find(columns, item.source(side)) - columns.begin());
    return Picked(Encode(*op_.input(side), context), places);
  }

  Relation Canonicalized(Relation rows) const {
    for (Slot& slot : rows.slots) slot.cells = Canonical(problem_, slot.cells, op_.columns());
    return rows;
  }

  // For each slot, whether it holds that row.
  Terms Equals(const Relation& rows, const Cells& row) const {
    problem_.Spend(rows.slots.size() * (1 + row.size() / 4));
    Terms equals;
    for (const Slot& slot : rows.slots)
      equals.push_back(And(slot.present, Identical(z3_, slot.cells, row)));
    return equals;
  }

  Terms EarlierEquals(const Relation& rows, size_t slot) const {
    Terms equals = Equals(rows, rows.slots[slot].cells);
    for (size_t i = 0; i < equals.size(); ++i) equals[i] = And(equals[i], rows.precedes(i, slot));
    return equals;
  }

  Relation FirstOfEach(const Relation& given) const {
    Relation rows = given;
    for (size_t i = 0; i < rows.slots.size(); ++i)
      rows.slots[i].present = And(given.slots[i].present, Not(Any(z3_, EarlierEquals(given, i))));
    return rows;
  }

  Term IsNew(const Recursive& recursive, const std::vector<Relation>& rounds,
             const Slot& slot) const {
    if (!recursive.distinct) return always_;
    Terms seen;
    for (const Relation& round : rounds) seen.push_back(Any(z3_, Equals(round, slot.cells)));
    return Not(Any(z3_, seen));
  }

  Context Sharing(const std::string& name, const Context::Shared& shared) const {
    Context inside = context_;
    inside.shared[name] = &shared;
    return inside;
  }

  const Operator& op_;
  const Context& context_;
  Problem& problem_;
  z3::context& z3_;
  const Term always_ = z3_.bool_val(true);
  const Term never_ = z3_.bool_val(false);
};

}  // namespace

Relation EncodeSubplan(const Subplan& subplan, const Context& context) {
  Relation rows = ReadWhole(OperatorEncoder::Encode(*subplan.root, context));
  if (subplan.kind == SubqueryKind::kScalar) {
    rows.fails_first =
        Or(rows.fails_first, context.problem.Outside(Count(rows.z3(), rows.Presences()), {0, 1}));
  }
  return rows;
}

Relation EncodePlan(Problem& problem, const Operator& root, const SymbolicTables& tables) {
  std::map<const Subplan*, Relation> uncorrelated;
  Context context{problem, tables, uncorrelated};
  Terms errors;
  const auto prepare = [&](const Operator& op) {
    for (const SubplanPtr& subplan : SubplansOf(op)) {
      if (!subplan->is_correlated() && !uncorrelated.contains(subplan.get()))
        uncorrelated.emplace(subplan.get(), Settled(EncodeSubplan(*subplan, context), errors));
    }
  };
  std::deque<Context::Shared> shared;
  const Operator* body = &root;
  for (; body->As<With>() != nullptr; body = body->input(1).get()) {
    const Operator& definition = *body->input(0);
    ForEachOperator(definition, prepare);
    shared.push_back(
        {definition.columns(), Settled(OperatorEncoder::Encode(definition, context), errors)});
    context.shared[body->As<With>()->name] = &shared.back();
  }
  ForEachOperator(*body, prepare);
  Relation rows = Settled(OperatorEncoder::Encode(*body, context), errors);
  rows.fails_first = Any(problem.z3(), errors);
  return rows;
}

}  // namespace qe::prover
