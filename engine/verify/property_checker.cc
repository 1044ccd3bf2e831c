#include "engine/verify/property_checker.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/plan/properties/properties.h"
#include "engine/plan/text/notation.h"
#include "engine/plan/text/printer.h"

namespace qe {

void PropertyChecker::Worked(size_t steps) {
  if (steps > steps_) Fail(ErrorCategory::kLimit, std::nullopt, "the oracle would take too long");
  steps_ -= steps;
}

void PropertyChecker::Emitted(const Operator& op, std::span<const Row> rows) {
  most_rows_ = std::max(most_rows_, rows.size());
  const Properties& properties = op.properties();
  if (rows.size() > properties.max_rows) {
    Note(op, fmt::format("it has {} rows, and a bound of {}", rows.size(), properties.max_rows));
  }
  for (size_t i = 0; i < op.columns().size(); ++i) CheckColumn(op, i, rows);
  for (const std::vector<ColumnId>& key : properties.keys) CheckKey(op, key, rows);
}

void PropertyChecker::Raised(const Operator& op) {
  if (!op.properties().subtree_can_fail) Note(op, "it raised an error, and was proven not to");
}

void PropertyChecker::Note(const Operator& op, const std::string& breach) {
  if (breach_) return;
  is_at_ref_ = op.As<Ref>() != nullptr;
  const OperatorPtr shared = op.WithInputs(op.inputs());
  breach_ = fmt::format("at {}, {}", PlanPrinter(shared).Fields(op), breach);
}

void PropertyChecker::CheckColumn(const Operator& op, size_t index, std::span<const Row> rows) {
  const DataType type = op.columns()[index].type();
  const Facts& facts = op.properties().facts()[index];
  const auto is_possible = [&](const Value& value) {
    if (value.is_null()) return !facts.not_null;
    if (type == kDouble) return true;
    return facts.range.Contains(IsHeldAsBytes(type) ? Int128{value.string().size()}
                                                    : value.integer());
  };
  for (const Row& row : rows) {
    if (is_possible(row[index])) continue;
    return Note(op, fmt::format("{} is {}, which it was proven never to be",
                                op.columns()[index].QualifiedName(), PrintCell(row[index], type)));
  }
}

void PropertyChecker::CheckKey(const Operator& op, std::span<const ColumnId> key,
                               std::span<const Row> rows) {
  std::vector<size_t> places;
  for (const ColumnId id : key) {
    places.push_back(std::ranges::find(op.columns(), id, &Column::id) - op.columns().begin());
  }
  const auto compare = [&](const Row* a, const Row* b) {
    for (const size_t place : places) {
      if (const int order = CompareValues(a->at(place), b->at(place)); order != 0) return order;
    }
    return 0;
  };
  std::vector<const Row*> sorted(rows.size());
  std::ranges::transform(rows, sorted.begin(), [](const Row& row) { return &row; });
  std::ranges::sort(sorted, [&](const Row* a, const Row* b) { return compare(a, b) < 0; });
  const auto agree = [&](const Row* a, const Row* b) { return compare(a, b) == 0; };
  if (std::ranges::adjacent_find(sorted, agree) != sorted.end())
    Note(op, "two rows agree in a key");
}

}  // namespace qe
