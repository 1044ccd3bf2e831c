#include "prover/encoding/aggregates.h"

#include <algorithm>

#include "prover/encoding/expressions.h"
#include "prover/encoding/functions.h"

namespace qe::prover {
namespace {

using enum AggregateFunction;

// The unknown functions that stand for an aggregate. It is a function of the sum of some unknown
// weight of each row. That says no more than that equal bags of rows give equal results.
class UnknownAggregate {
 public:
  UnknownAggregate(Problem& problem, const AggregateCall& call)
      : problem_(problem),
        site_{call.function, call.argument.type(), call.span},
        second_(call.second ? call.second->type() : kBoolean),
        result_(call.output.type()),
        name_(fmt::format("{}({}, {})", NameOf(call.function), NameOf(site_.argument),
                          NameOf(second_))) {}

  // `places` say where each row stands among those that count.
  Computed Of(const std::vector<Contribution>& rows, const Terms& places) const {
    Computed result = Parts(rows, places);
    const auto lesson = [self = *this, rows, places](const z3::model& model) {
      return self.LessonFor(model, rows, places);
    };
    problem_.Defer(result.cell.value, std::string(NameOf(site_.function)), Problem::Lesson(lesson));
    return result;
  }

 private:
  Computed Parts(const std::vector<Contribution>& rows, const Terms& places) const {
    z3::context& z3 = problem_.z3();
    Terms weights;
    for (size_t i = 0; i < rows.size(); ++i) {
      Terms row;
      if (ContractOf(site_.function).observes_order) row.push_back(places[i]);
      AppendIdentity(problem_, rows[i].argument, site_.argument, row);
      AppendIdentity(problem_, rows[i].second, second_, row);
      weights.push_back(If(rows[i].counts, problem_.Unknown("weight " + name_, row, z3.int_sort()),
                           Integer(z3, 0)));
    }
    const Terms bag = {Sum(z3, weights)};
    const auto flag = [&](const char* what, bool can_hold) {
      return can_hold ? problem_.Unknown(name_ + what, bag, z3.bool_sort())
                      : problem_.Boolean(false);
    };
    return {{flag(" is null", !AlwaysAnswers(site_.function)),
             UnknownValue(problem_, name_, bag, result_)},
            flag(" fails", site_.argument == kInterval && site_.function <= kAvg)};
  }

  std::optional<Term> LessonFor(const z3::model& model, const std::vector<Contribution>& rows,
                                const Terms& places) const {
    Codec& codec = problem_.codec();
    std::multimap<Int128, AggregateInput> by_place;
    for (size_t i = 0; i < rows.size(); ++i) {
      if (!model.eval(rows[i].counts, true).is_true()) continue;
      const std::optional<Value> argument = codec.Decode(model, rows[i].argument, site_.argument);
      const std::optional<Value> second = codec.Decode(model, rows[i].second, second_);
      if (!argument || !second) return std::nullopt;
      by_place.insert({AsInteger(model.eval(places[i], true)).value_or(0), {*argument, *second}});
    }
    if (by_place.empty()) return std::nullopt;
    std::vector<AggregateInput> inputs;
    std::vector<Contribution> constants;
    Terms their_places;
    for (const auto& [place, input] : by_place) {
      their_places.push_back(Integer(problem_.z3(), inputs.size()));
      inputs.push_back(input);
      constants.push_back({problem_.Boolean(true),
                           codec.Encode(input.argument, site_.argument),
                           codec.Encode(input.second, second_),
                           {},
                           problem_.Boolean(false)});
    }
    return HasResult(problem_, Parts(constants, their_places), ResultFor(std::move(inputs)),
                     result_);
  }

  std::optional<Value> ResultFor(std::vector<AggregateInput> inputs) const try {
    return AggregateOf(site_, std::move(inputs));
  } catch (const Error& error) {
    if (error.category() != ErrorCategory::kRuntime) throw Unencodable{error.what()};
    return std::nullopt;
  }

  Problem& problem_;
  AggregateSite site_;
  DataType second_;
  DataType result_;
  std::string name_;
};

// One call, on the rows that it is given once DISTINCT and ORDER BY have had their say.
class Fold {
 public:
  Fold(Problem& problem, const AggregateCall& call, const std::vector<Contribution>& rows,
       const Precedes& precedes)
      : problem_(problem), z3_(problem.z3()), call_(call), rows_(rows), precedes_(precedes) {
    for (const Contribution& row : rows) counted_.push_back(row.counts);
  }

  Computed Result(bool checks_each_step) const {
    const Term never = problem_.Boolean(false);
    const bool is_exact = IsNumeric(call_.argument.type()) && call_.argument.type() != kDouble;
    if (IsCount(call_.function)) return {{never, Count(z3_, counted_)}, never};
    if (call_.function == kSum && is_exact) return Total(checks_each_step);
    if (call_.function == kAvg && is_exact) return {Mean(), never};
    if (call_.function == kMin || call_.function == kBoolAnd) return {Extreme(true), never};
    if (call_.function == kMax || call_.function == kBoolOr) return {Extreme(false), never};
    if (ContractOf(call_.function).family == AggregateFamily::kPositional) return {Picked(), never};
    Terms places;
    const bool observes_order = ContractOf(call_.function).observes_order;
    for (size_t i = 0; i < rows_.size(); ++i)
      places.push_back(observes_order ? Count(z3_, Before(i)) : Integer(z3_, 0));
    const Computed unknown = UnknownAggregate(problem_, call_).Of(rows_, places);
    return {{Or(IsEmpty(), unknown.cell.null), unknown.cell.value},
            And(Not(IsEmpty()), unknown.fails)};
  }

 private:
  Term IsEmpty() const { return Not(Any(z3_, counted_)); }

  // For each row, whether it counts and comes before that one.
  Terms Before(size_t row) const {
    problem_.Spend(rows_.size());
    Terms before;
    for (size_t i = 0; i < rows_.size(); ++i)
      before.push_back(counted_[i].is_false() ? counted_[i] : And(counted_[i], precedes_(i, row)));
    return before;
  }

  Term SumWhere(const Terms& conditions) const {
    Terms addends;
    for (size_t i = 0; i < rows_.size(); ++i)
      addends.push_back(If(conditions[i], rows_[i].argument.value, Integer(z3_, 0)));
    return Sum(z3_, addends);
  }

  Computed Total(bool checks_each_step) const {
    const Range range = RangeOf(call_.output.type());
    const Term total = SumWhere(counted_);
    Terms errors = {problem_.Outside(total, range)};
    if (checks_each_step && call_.output.type() == kBigint) {
      for (size_t i = 0; i < rows_.size(); ++i) {
        if (counted_[i].is_false()) continue;
        errors.push_back(And(counted_[i], problem_.Outside(SumWhere(Before(i)), range)));
      }
    }
    return {{IsEmpty(), total}, Any(z3_, errors)};
  }

  Cell Mean() const {
    const Term count = Count(z3_, counted_);
    return {IsEmpty(), NearestDouble(problem_, ExactQuotient(SumWhere(counted_), count,
                                                             *problem_.BoundsOf(count),
                                                             call_.argument.type().scale))};
  }

  Cell Extreme(bool least) const {
    Cell best = problem_.codec().Encode(Value(), call_.output.type());
    for (const Contribution& row : rows_) {
      const Term value = problem_.codec().Comparable(row.argument.value, call_.argument.type());
      const Term wins = Or(best.null, least ? Less(value, best.value) : Less(best.value, value));
      best = {And(best.null, Not(row.counts)),
              best.null.is_true() ? value : If(And(row.counts, wins), value, best.value)};
    }
    return best;
  }

  Term IsPicked(size_t row) const {
    const Term count = Count(z3_, counted_);
    if (call_.function == kOnly) return Is(count, 1);
    if (call_.function == kFirstValue) return Not(Any(z3_, Before(row)));
    const Value n = call_.function == kLastValue ? Value::Integer(-1) : *call_.second->AsLiteral();
    if (n.is_null()) return problem_.Boolean(false);
    const Term place = Count(z3_, Before(row));
    return n.integer() < 0 ? Equal(place, Plus(count, n.integer())) : Is(place, n.integer() - 1);
  }

  Cell Picked() const {
    Cell picked = problem_.codec().Encode(Value(), call_.output.type());
    for (size_t i = 0; i < rows_.size(); ++i) {
      if (!counted_[i].is_false())
        picked = If(And(counted_[i], IsPicked(i)), rows_[i].argument, picked);
    }
    return picked;
  }

  Problem& problem_;
  z3::context& z3_;
  const AggregateCall& call_;
  const std::vector<Contribution>& rows_;
  const Precedes& precedes_;
  Terms counted_;
};

// Of the rows with one argument, only the first still counts.
void CountEachOnce(Problem& problem, const AggregateCall& call, std::vector<Contribution>& rows,
                   const Precedes& precedes) {
  problem.Spend(rows.size() * rows.size());
  for (Contribution& row : rows)
    row.argument = Canonical(problem, row.argument, call.argument.type());
  const std::vector<Contribution> given = rows;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (given[i].counts.is_false()) continue;
    Terms repeats;
    for (size_t j = 0; j < rows.size(); ++j) {
      repeats.push_back(
          And(given[j].counts, precedes(j, i), Identical(given[j].argument, given[i].argument)));
    }
    rows[i].counts = And(given[i].counts, Not(Any(problem.z3(), repeats)));
  }
}

}  // namespace

Contribution ContributionOf(const AggregateCall& call, const InputCells& input) {
  Problem& problem = input.context.problem;
  const Computed filter = EncodeExpr(call.filter.value_or(MakeBoolean(true)), input);
  RowEvaluator row(input);
  // A braced list is evaluated in order, so the errors are gathered last.
  return {filter.Is(true), row.Value(call.argument),
          call.second ? row.Value(*call.second) : problem.codec().Encode(Value(), kBoolean),
          row.Keys(call.order), Or(filter.fails, And(filter.Is(true), row.Fails()))};
}

Computed EncodeAggregate(Problem& problem, const AggregateCall& call,
                         std::vector<Contribution> contributions, const Precedes& precedes,
                         bool checks_each_step) {
  problem.Spend(contributions.size());
  std::vector<Cells> keys;
  for (Contribution& row : contributions) {
    if (SkipsNulls(call.function)) row.counts = And(row.counts, Not(row.argument.null));
    keys.push_back(row.order);
  }
  // Which of the equal rows stands for them all shows only through their order or second argument.
  const bool order_shows = ContractOf(call.function).observes_order || call.second ||
                           (call.function == kSum && checks_each_step);
  if (call.distinct)
    CountEachOnce(problem, call, contributions, order_shows ? precedes : InSlotOrder(problem.z3()));
  const Precedes sorted = SortedBy(problem.z3(), call.order, std::move(keys), precedes);
  return Fold(problem, call, contributions, sorted).Result(checks_each_step);
}

}  // namespace qe::prover
