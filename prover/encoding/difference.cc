#include "prover/encoding/difference.h"

#include <algorithm>

#include "prover/encoding/operators.h"

#include "engine/verify/contract.h"

namespace qe::prover {
namespace {

// A row for the solver to choose, of the same sorts as `like`.
Cells WitnessLike(Problem& problem, const Cells& like) {
  Cells witness;
  for (const Cell& cell : like)
    witness.push_back({problem.Fresh(cell.null.get_sort()), problem.Fresh(cell.value.get_sort())});
  return witness;
}

Term RowCount(const Relation& rows) { return Count(rows.z3(), rows.Presences()); }

// Two bags differ if some row is in the one more often than in the other.
Term BagsDiffer(Problem& problem, const Relation& a, const Relation& b) {
  if (a.slots.empty() || b.slots.empty()) return Not(Equal(RowCount(a), RowCount(b)));
  const Cells witness = WitnessLike(problem, a.slots[0].cells);
  // Slots that both sides have cancel out.
  std::map<unsigned, std::pair<Term, int>> surplus;
  for (const auto& [rows, weight] : {std::pair(&a, 1), std::pair(&b, -1)}) {
    for (const Slot& slot : rows->slots) {
      const Term holds = And(slot.present, Identical(problem.z3(), slot.cells, witness));
      surplus.try_emplace(holds.id(), holds, 0).first->second.second += weight;
    }
  }
  Terms counts;
  for (const auto& [id, entry] : surplus)
    counts.push_back(Times(Count(problem.z3(), {entry.first}), entry.second));
  return Not(Is(Sum(problem.z3(), counts), 0));
}

// Each row with its place as one more cell.
Relation Numbered(Problem& problem, const Relation& rows) {
  problem.Spend(rows.slots.size() * rows.slots.size());
  Relation numbered = rows;
  for (size_t i = 0; i < rows.slots.size(); ++i)
    numbered.slots[i].cells.push_back({problem.Boolean(false), rows.PlaceOf(i)});
  return numbered;
}

Relation AsEqualValues(Problem& problem, Relation rows, const Operator& plan) {
  for (Slot& slot : rows.slots) slot.cells = Canonical(problem, slot.cells, plan.columns());
  return rows;
}

// What SQL promises of a plan's answer; see engine/verify/contract.h.
class Promise {
 public:
  Promise(Problem& problem, const OperatorPtr& plan, const Relation& answer,
          const SymbolicTables& tables)
      : problem_(problem),
        order_(AnswerOrderOf(plan)),
        width_(plan->columns().size()),
        all_(order_.is_plain_bag() ? answer : EncodePlan(problem, *order_.keyed, tables)) {
    for (Slot& slot : all_.slots) {
      for (size_t i = 0; i < order_.keys.size(); ++i)
        slot.cells[width_ + i] =
            Canonical(problem, slot.cells[width_ + i], order_.keys[i].expr.type());
    }
  }

  bool is_plain_bag() const { return order_.is_plain_bag(); }
  // Whether the rows that the LIMIT never read can be computed. If not, nothing is promised.
  Term IsDefined() const { return Not(all_.Fails()); }

  // False where the two are sure to be one promise. That is far easier to see than that neither
  // answer breaks the other's promise.
  Term MayDifferFrom(const Promise& other) const {
    const auto same_key = [](const SortKey& a, const SortKey& b) {
      return a.descending == b.descending && a.nulls_first == b.nulls_first &&
             a.expr.type().kind == b.expr.type().kind;
    };
    const bool is_alike = order_.limit == other.order_.limit &&
                          std::ranges::equal(order_.keys, other.order_.keys, same_key);
    return is_alike ? BagsDiffer(problem_, all_, other.all_) : problem_.Boolean(true);
  }

  // Whether some row is in the places of one run of ties more often than that run has it.
  Term IsBrokenBy(const Relation& answer) const {
    z3::context& z3 = problem_.z3();
    if (all_.slots.empty()) return problem_.Boolean(false);
    const Cells witness = WitnessLike(problem_, all_.slots[0].cells);
    const Cells row(witness.begin(), witness.begin() + width_);
    const Cells key(witness.begin() + width_, witness.end());
    Terms before_run;
    Terms in_run;
    Terms offered;
    for (const Slot& slot : all_.slots) {
      const Cells its_key(slot.cells.begin() + width_, slot.cells.end());
      before_run.push_back(And(slot.present, SortsBefore(z3, order_.keys, its_key, key)));
      in_run.push_back(And(slot.present, Identical(z3, its_key, key)));
      offered.push_back(And(slot.present, Identical(z3, slot.cells, witness)));
    }
    const Term begin = Plus(Count(z3, before_run), -Int128{order_.limit.offset});
    const Term end = Plus(begin, Count(z3, in_run));
    problem_.Spend(answer.slots.size() * answer.slots.size());
    Terms taken;
    for (size_t i = 0; i < answer.slots.size(); ++i) {
      const Slot& slot = answer.slots[i];
      const Term is_in_run =
          order_.keys.empty() ? problem_.Boolean(true)
                              : And(AtMost(begin, answer.PlaceOf(i)), Less(answer.PlaceOf(i), end));
      taken.push_back(And(slot.present, is_in_run, Identical(z3, slot.cells, row)));
    }
    return Less(Count(z3, offered), Count(z3, taken));
  }

 private:
  Problem& problem_;
  AnswerOrder order_;
  size_t width_;
  Relation all_;  // The rows before the LIMIT, with their keys after their columns.
};

Term RowsDiffer(Problem& problem, const Question& question, const SymbolicTables& tables,
                const Relation& a, const Relation& b) {
  switch (question.sameness) {
    case Sameness::kSequence:
      return BagsDiffer(problem, Numbered(problem, a), Numbered(problem, b));
    case Sameness::kEqualBags:
      return BagsDiffer(problem, AsEqualValues(problem, a, *question.first),
                        AsEqualValues(problem, b, *question.second));
    case Sameness::kAsPromised: break;
  }
  const Promise first(problem, question.first, a, tables);
  const Promise second(problem, question.second, b, tables);
  if (first.is_plain_bag() && second.is_plain_bag()) return BagsDiffer(problem, a, b);
  const Term may_differ =
      Implies(And(first.IsDefined(), second.IsDefined()), first.MayDifferFrom(second));
  const Term breaks_first = And(first.IsDefined(), first.IsBrokenBy(b));
  const Term breaks_second = And(second.IsDefined(), second.IsBrokenBy(a));
  return And(may_differ, Or(Not(Equal(RowCount(a), RowCount(b))), breaks_first, breaks_second));
}

}  // namespace

Term EncodeDifference(Problem& problem, const Question& question, const SymbolicTables& tables) {
  const Relation a = EncodePlan(problem, *question.first, tables);
  const Relation b = EncodePlan(problem, *question.second, tables);
  const Term in_rows =
      And(Not(a.Fails()), Not(b.Fails()), RowsDiffer(problem, question, tables, a, b));
  return question.counts_errors ? Or(in_rows, Not(Equal(a.Fails(), b.Fails()))) : in_rows;
}

}  // namespace qe::prover
