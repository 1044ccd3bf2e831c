#include "prover/search/judge.h"

#include <algorithm>
#include <set>

#include "prover/ties/breaking.h"

#include "engine/base/error.h"
#include "engine/storage/fact_check.h"
#include "engine/types/packed.h"
#include "engine/verify/mismatch.h"

namespace qe::prover {

// The oracle's runs on one database.
class Judge::Run final : public Observer {
 public:
  Run(const fuzz::Database& database, uint64_t& steps)
      : tables(fuzz::TablesOf(database)), steps_(steps), limit_(steps + kStepsOfStage / 2) {
    for (const fuzz::TableRows& table : database) Worked(table.rows.size());
  }

  void Worked(size_t steps) override {
    steps_ += steps;
    if (steps_ > limit_) Fail(ErrorCategory::kLimit, std::nullopt, "the oracle takes too long");
  }
  void Emitted(const Operator& op, std::span<const Row> rows) override {
    if (!rows.empty()) with_rows.insert(&op);
  }
  void Raised(const Operator&) override {}

  Outcome Of(const Operator& plan) {
    return OutcomeOf([&] { return Interpret(plan, tables, this); });
  }

  // Whether `other` is an answer that SQL allows in place of the plan's `own`.
  bool Allows(const OperatorPtr& plan, const Rows& own, const Rows& other) {
    if (own.size() != other.size() || own == other) return own == other;
    const auto run = [&](const Operator& all) { return RowsOf(Interpret(all, tables, this)); };
    return !Contract(plan, own, run, Contract::Ties::kAlwaysOpen).FindBreach(other);
  }

  // For each of the two plans, whether the other's answer cannot stand for its own.
  std::array<bool, 2> Breaches(const Question& question, const Rows& a, const Rows& b) {
    if (question.sameness == Sameness::kAsPromised)
      return {!Allows(question.first, a, b), !Allows(question.second, b, a)};
    const std::vector<Column>& columns = question.first->columns();
    const bool differ =
        question.sameness == Sameness::kSequence
            ? a != b
            : CompareAsBags(AsEqualValues(a, columns), AsEqualValues(b, columns), columns)
                  .has_value();
    return {differ, differ};
  }

  enum class Sway : uint8_t { kNone, kOfRows, kOfCount };

  // What changes in the plan's outcome if its ties are broken otherwise.
  Sway SwayOf(const OperatorPtr& plan, const Outcome& own, std::span<const OperatorPtr> variants) {
    Sway sway = Sway::kNone;
    for (const OperatorPtr& variant : variants) {
      const Outcome other = Of(*variant);
      if (own.index() != other.index()) return Sway::kOfCount;
      const auto* rows = std::get_if<Rows>(&own);
      if (rows == nullptr) continue;
      if (rows->size() != std::get<Rows>(other).size()) return Sway::kOfCount;
      if (!Allows(plan, *rows, std::get<Rows>(other))) sway = Sway::kOfRows;
    }
    return sway;
  }

  const Tables tables;
  std::set<const Operator*> with_rows;

 private:
  uint64_t& steps_;
  uint64_t limit_;
};

Judge::Judge(const Question& question) : question_(question) {
  if (question.allows_any_tie)
    variants_ = {WithInnerTiesBroken(question.first), WithInnerTiesBroken(question.second)};
}

std::optional<Counterexample> Judge::Compare(const fuzz::Database& database) try {
  operators_with_rows_ = 0;
  Run run(database, steps_);
  const Outcome a = run.Of(*question_.first);
  const Outcome b = run.Of(*question_.second);
  operators_with_rows_ = run.with_rows.size();
  const auto* a_rows = std::get_if<Rows>(&a);
  const auto* b_rows = std::get_if<Rows>(&b);
  const bool has_error = a_rows == nullptr || b_rows == nullptr;
  (has_error ? has_seen_errors_ : has_seen_answer_) = true;
  if (has_error && (a_rows == b_rows || !question_.counts_errors)) return std::nullopt;
  const auto [breaks_a, breaks_b] =
      has_error ? std::array{true, true} : run.Breaches(question_, *a_rows, *b_rows);
  if (!breaks_a && !breaks_b) return std::nullopt;

  // A plan that an inner tie sways has more valid answers, and the other's may be among them.
  using enum Run::Sway;
  const Run::Sway a_sway = run.SwayOf(question_.first, a, variants_[0]);
  const Run::Sway b_sway = run.SwayOf(question_.second, b, variants_[1]);
  const bool counts_differ = has_error || a_rows->size() != b_rows->size();
  const bool is_certain = (breaks_a && a_sway == kNone) || (breaks_b && b_sway == kNone) ||
                          (counts_differ && a_sway != kOfCount && b_sway != kOfCount);
  if (!is_certain) {
    has_seen_open_tie_ = true;
    return std::nullopt;
  }
  return Counterexample{run.tables, DiffOutcomes(a, b, question_.first->columns()), has_error};
} catch (const Error& error) {
  // A runtime error here is that of rows which a LIMIT never read, and then there is no saying
  // which answers are right.
  if (error.category() != ErrorCategory::kRuntime && error.category() != ErrorCategory::kLimit)
    throw;
  return std::nullopt;
}

bool Judge::Refutes(const fuzz::Database& database) {
  for (const fuzz::TableRows& table : database) steps_ += table.rows.size();
  fuzz::Database copy = database;
  return KeepsFacts(database) && !fuzz::DropRowThatBreaksConstraint(copy) &&
         Compare(database).has_value();
}

bool Judge::KeepsFacts(const fuzz::Database& database) const {
  return std::ranges::all_of(database, [&](const fuzz::TableRows& rows) {
    const auto facts = question_.facts.find(rows.schema->name);
    if (facts == question_.facts.end()) return true;
    const Table table = rows.ToTable();
    return std::ranges::none_of(facts->second, [&](const ObservedFact& fact) {
      return FindBreach(table, fact).has_value();
    });
  });
}

Rows AsEqualValues(Rows rows, std::span<const Column> columns) {
  for (Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      const DataType type = columns[i].type();
      if (!EqualMeansSame(type))
        row[i] = Items(KeyOf(Item::Of(row[i], type), type)).Take().ToValue();
    }
  }
  return rows;
}

}  // namespace qe::prover
