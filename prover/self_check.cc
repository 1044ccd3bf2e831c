#include "prover/self_check.h"

#include <algorithm>

#include "prover/encoding/counted_solver.h"
#include "prover/encoding/database.h"
#include "prover/encoding/operators.h"
#include "prover/search/judge.h"
#include "prover/ties/breaking.h"

#include "engine/base/text.h"
#include "engine/optimizer/optimizer.h"
#include "engine/plan/text/printer.h"
#include "engine/verify/mismatch.h"
#include "fuzz/reduce/table_script.h"

namespace qe::prover {
namespace {

using Result = SelfCheck::Result;

// Empty if the oracle meets a limit, as on a recursion without end.
std::optional<Outcome> OracleOutcome(const Operator& plan, const Tables& tables) try {
  class Budget final : public Observer {
   public:
    void Worked(size_t steps) override {
      spent_ += steps;
      if (spent_ > 20'000) Fail(ErrorCategory::kLimit, std::nullopt, "too many steps");
    }
    void Emitted(const Operator&, std::span<const Row>) override {}
    void Raised(const Operator&) override {}

   private:
    size_t spent_ = 0;
  } budget;
  return OutcomeOf([&] { return Interpret(plan, tables, &budget); });
} catch (const Error& error) {
  if (error.category() != ErrorCategory::kLimit) throw;
  return std::nullopt;
}

void Shuffle(fuzz::Database& database, fuzz::Entropy& entropy) {
  for (fuzz::TableRows& table : database) {
    for (size_t i = table.rows.size(); i > 1; --i)
      std::swap(table.rows[i - 1], table.rows[entropy.Below(i)]);
  }
}

// Empty if some value of the model is none of its type.
std::optional<Outcome> OutcomeIn(const z3::model& model, Problem& problem, const Relation& answer,
                                 const Operator& plan) {
  if (model.eval(answer.Fails(), true).is_true()) return "an error";
  std::vector<size_t> present;
  for (size_t i = 0; i < answer.slots.size(); ++i) {
    if (model.eval(answer.slots[i].present, true).is_true()) present.push_back(i);
  }
  std::ranges::stable_sort(present, [&](size_t a, size_t b) {
    return model.eval(answer.precedes(a, b), true).is_true();
  });
  Rows rows;
  for (const size_t slot : present) {
    Row& row = rows.emplace_back();
    for (const Cell& cell : answer.slots[slot].cells) {
      const std::optional<Value> value =
          problem.codec().Decode(model, cell, plan.columns()[row.size()].type());
      if (!value) return std::nullopt;
      row.push_back(*value);
    }
  }
  return rows;
}

// What the solver makes of the plan on those rows, or else what is wrong.
std::variant<Outcome, std::string> SolverOutcome(z3::context& z3, const Operator& plan,
                                                 const fuzz::Database& rows, size_t slots) {
  constexpr size_t kMostRounds = 40;
  Problem problem(z3);
  const SymbolicDatabase database(problem, fuzz::TablesOf(rows), slots, {});
  const Relation answer = EncodePlan(problem, plan, database.tables());
  size_t steps = 300'000;
  CountedSolver solver(z3, steps);
  solver.Add(database.Holds(rows));
  solver.Add(problem.assumptions());
  std::set<std::string> names;
  for (size_t round = 0; round < kMostRounds; ++round) {
    const std::optional<z3::model> model = solver.FindModel();
    if (!model) return std::string("it rules these rows out");
    const Terms corrections = problem.Corrections(*model, names);
    solver.Add(corrections);
    if (!corrections.empty()) continue;
    if (model->eval(Any(z3, problem.cuts()), true).is_true())
      throw Unencodable{problem.cut_reason()};
    const std::optional<Outcome> outcome = OutcomeIn(*model, problem, answer, plan);
    if (outcome) return *outcome;
    return std::string("it gives a value that is none of its type");
  }
  throw Unencodable{"the corrections do not end"};
}

Result CheckEncoding(z3::context& z3, const OperatorPtr& plan, const fuzz::Database& rows,
                     size_t slots) try {
  const Tables tables = fuzz::TablesOf(rows);
  const std::optional<Outcome> expected = OracleOutcome(*plan, tables);
  if (!expected) return {"not encoded, since the oracle meets a limit"};
  const std::variant<Outcome, std::string> solved = SolverOutcome(z3, *plan, rows, slots);
  const auto* actual = std::get_if<Outcome>(&solved);
  const std::optional<std::string> fault =
      actual == nullptr
          ? std::get<std::string>(solved)
          : CompareOutcomes(*expected, *actual, [&](const Rows& answer) {
              return CompareExactly(std::get<Rows>(*expected), answer, plan->columns());
            });
  if (!fault)
    return {expected->index() == 0 ? "encoded, with the oracle's rows"
                                   : "encoded, with the oracle's error"};
  return {"encoded wrongly", fmt::format("the encoding: {}\n{}{}", *fault, PrintTree(plan),
                                         fuzz::TablesScript(tables))};
} catch (const Unencodable& stop) {
  return {"not encoded, since " + stop.reason};
}

Result CheckDetermined(const OperatorPtr& plan, fuzz::Database rows, fuzz::Entropy& entropy) {
  constexpr size_t kShuffles = 3;
  const std::vector<Tie> ties = FindTies(*plan);
  if (FindRandom(*plan) || !std::ranges::all_of(ties, &Tie::is_settled))
    return {"not called determined"};
  std::vector<const Operator*> ops;
  ops.reserve(ties.size());
  for (const Tie& tie : ties) ops.push_back(tie.op);
  std::optional<Rows> first;
  for (size_t run = 0; run <= kShuffles + (ties.empty() ? 0 : 2); ++run) {
    const Tables tables = fuzz::TablesOf(rows);
    const OperatorPtr variant = run > kShuffles ? WithTiesBroken(plan, ops, run % 2) : plan;
    const std::optional<Outcome> outcome = OracleOutcome(*variant, tables);
    Shuffle(rows, entropy);
    if (!outcome) break;
    if (outcome->index() != 0) continue;
    const Rows answer = AsEqualValues(std::get<Rows>(*outcome), plan->columns());
    if (!first) first = answer;
    if (const std::optional<std::string> fault = CompareAsBags(*first, answer, plan->columns())) {
      return {"called determined wrongly",
              fmt::format("a query called determined: {}\n{}{}", *fault, PrintTree(variant),
                          fuzz::TablesScript(tables))};
    }
  }
  return {ties.empty() ? "determined, with no tie to break" : "determined, with its ties settled"};
}

}  // namespace

SelfCheck::SelfCheck(uint64_t seed) : seed_(seed), z3_(std::make_unique<z3::context>()) {}
SelfCheck::~SelfCheck() = default;

std::vector<Result> SelfCheck::Run(const Query& query) {
  fuzz::Entropy entropy(seed_);
  const OperatorPtr bound = TrustingOnly(query.plan.root, {});
  fuzz::Database rows = fuzz::RowsIn(query.tables);
  std::vector<Result> results = {CheckDetermined(bound, rows, entropy)};

  // A few rows of each table, and sometimes a slot that stays empty.
  size_t scans = 0;
  ForEachOperator(*bound, [&](const Operator& op) { scans += op.As<Scan>() != nullptr ? 1 : 0; });
  const size_t slots = scans <= 1 ? 4 : scans <= 2 ? 3 : scans <= 4 ? 2 : 1;
  Shuffle(rows, entropy);
  for (fuzz::TableRows& table : rows)
    table.rows.resize(std::min(table.rows.size(), slots - (entropy.Percent(25) ? 1 : 0)));
  fuzz::DropBrokenRows(rows);
  // Only an optimized plan has some of the operators.
  const OperatorPtr plan = seed_ % 2 == 0 ? bound : Optimizer(bound, {}).best();
  results.push_back(CheckEncoding(*z3_, plan, rows, slots));
  return results;
}

}  // namespace qe::prover
