#include "fuzz/equivalence.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/verify/mismatch.h"
#include "fuzz/generator/databases.h"

namespace qe::fuzz {
namespace {

// Rows and pairs. A database that takes more is an error, as passing over it would prove nothing.
class Budget final : public Observer {
 public:
  void Worked(size_t steps) override {
    spent_ += steps;
    if (spent_ > kSteps)
      Fail(ErrorCategory::kLimit, std::nullopt, "the queries take too long on one database");
  }
  void Emitted(const Operator&, std::span<const Row>) override {}
  void Raised(const Operator&) override {}

 private:
  static constexpr uint64_t kSteps = 50'000'000;
  uint64_t spent_ = 0;
};

struct Comparison {
  bool is_meaningful = false;
  std::optional<std::string> difference;
};

// The oracle uses no statistics, so one bound plan serves for every database.
Comparison Compare(const OperatorPtr& first, const OperatorPtr& second, const Tables& tables) {
  Budget budget;
  const auto interpret = [&](const Operator& plan) { return Interpret(plan, tables, &budget); };
  const Outcome a = OutcomeOf([&] { return interpret(*first); });
  const Outcome b = OutcomeOf([&] { return interpret(*second); });
  if (!std::holds_alternative<Rows>(a) && !std::holds_alternative<Rows>(b)) return {};
  const auto allows = [&](const OperatorPtr& plan, const Outcome& own, const Outcome& other) {
    return !CompareOutcomes(own, other, [&](const Rows& rows) {
      const auto run = [&](const Operator& unlimited) { return RowsOf(interpret(unlimited)); };
      return Contract(plan, std::get<Rows>(own), run, Contract::Ties::kAlwaysOpen).FindBreach(rows);
    });
  };
  try {
    if (a == b || (allows(first, a, b) && allows(second, b, a))) return {true};
  } catch (const Error& error) {
    // Rows that a LIMIT never read raise an error, so there is no saying which answers are right.
    if (error.category() != ErrorCategory::kRuntime) throw;
    return {};
  }
  return {true, DiffOutcomes(a, b, first->columns())};
}

// Removes rows, many at a time at first, and then simplifies each value that does not matter.
void Shrink(Database& database, absl::FunctionRef<bool()> differs) {
  for (bool changed = true; changed;) {
    changed = false;
    for (TableRows& table : database) {
      for (size_t chunk = table.rows.size(); chunk > 0; chunk /= 2) {
        for (size_t begin = 0; begin < table.rows.size();) {
          const Rows before = table.rows;
          const size_t end = std::min(begin + chunk, before.size());
          table.rows.erase(table.rows.begin() + begin, table.rows.begin() + end);
          if (differs()) {
            changed = true;
          } else {
            table.rows = before;
            begin = end;
          }
        }
      }
    }
  }
  for (TableRows& table : database) {
    for (Row& row : table.rows) {
      for (size_t i = 0; i < row.size(); ++i) {
        const Value before = std::exchange(row[i], SimplestValue(table.schema->columns[i].type));
        if (!differs()) row[i] = before;
      }
    }
  }
}

}  // namespace

SearchResult FindCounterexample(const Query& first, const Query& second, size_t tries,
                                uint64_t seed) {
  Tables given = first.tables;
  given.by_name.insert(second.tables.by_name.begin(), second.tables.by_name.end());
  const DatabaseGenerator generator(given, std::array{first.plan.root, second.plan.root});
  Entropy entropy(seed);
  SearchResult result;
  for (const auto& [name, table] : given.by_name) result.never_filled.insert(name);
  for (size_t attempt = 0; attempt <= tries && !result.found; ++attempt) {
    Database database = attempt == tries ? RowsIn(given) : generator.Generate(entropy, attempt);
    for (const TableRows& table : database) {
      if (!table.rows.empty()) result.never_filled.erase(table.schema->name);
    }
    const auto compare = [&] {
      return Compare(first.plan.root, second.plan.root, TablesOf(database));
    };
    const Comparison comparison = compare();
    result.compared += comparison.is_meaningful ? 1 : 0;
    if (!comparison.difference) continue;
    Shrink(database, [&] {
      Database copy = database;
      return !DropRowThatBreaksConstraint(copy) && compare().difference.has_value();
    });
    result.found = {TablesOf(database), *compare().difference};
  }
  return result;
}

}  // namespace qe::fuzz
