#include "fuzz/against/expectation.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/plan/properties/order.h"
#include "engine/plan/properties/properties.h"
#include "engine/types/packed.h"
#include "engine/types/value_text.h"
#include "fuzz/against/variations.h"

namespace qe::fuzz {
namespace {

class StepLimit final : public Observer {
 public:
  void Worked(size_t steps) override {
    steps_ += steps;
    if (steps_ > kMostSteps) Fail(ErrorCategory::kLimit, std::nullopt, "too many steps");
  }
  void Emitted(const Operator&, std::span<const Row>) override {}
  void Raised(const Operator&) override {}

 private:
  static constexpr size_t kMostSteps = 50'000;
  size_t steps_ = 0;
};

bool AnyOperator(const Operator& plan, absl::FunctionRef<bool(const Operator&)> test) {
  bool found = false;
  ForEachOperator(plan, [&](const Operator& op) { found = found || test(op); });
  return found;
}

bool HasPin(const OperatorPtr& bound) {
  return AnyOperator(*PinObservedOrder(bound),
                     [](const Operator& op) { return IsPinned(op.order()); });
}

bool MayRunOn(const Operator& op) {
  return op.As<Recursive>() != nullptr ||
         (op.As<GenerateSeries>() != nullptr && op.properties().max_rows > 1'000'000);
}

// Whether only a LIMIT keeps it from running on and on.
bool MayBeEndless(const Operator& plan) {
  return AnyOperator(plan, [](const Operator& op) { return op.As<Limit>() != nullptr; }) &&
         AnyOperator(plan, [](const Operator& op) {
           const auto* series = op.As<GenerateSeries>();
           return MayRunOn(op) && (series == nullptr || !ReadsColumns(series->stop));
         });
}

bool IsNear(double a, double b) {
  constexpr double kTolerance = 1e-11;
  if (!std::isfinite(a) || !std::isfinite(b)) return OrderedBits(a) == OrderedBits(b);
  return std::fabs(a - b) <= kTolerance * std::max(std::fabs(a), std::fabs(b));
}

}  // namespace

Expectation::Expectation(OperatorPtr bound, const Tables& tables, WrittenOrder written)
    : bound_(std::move(bound)), tables_(tables), written_(written) {
  std::optional<Rows> answer;
  try {
    answer = Run(*bound_);
    contract_.emplace(
        bound_, *answer, [&](const Operator& plan) { return Run(plan); },
        Contract::Ties::kAlwaysOpen);
  } catch (const Error& error) {
    if (error.category() == ErrorCategory::kInternal) throw;
    if (answer || error.category() != ErrorCategory::kRuntime) return;
    error_ = error.what();
    error_span_ = error.span();
  }
}

Rows Expectation::Run(const Operator& plan) {
  StepLimit limit;
  Rows rows = RowsOf(Interpret(plan, tables_, AnyOperator(plan, MayRunOn) ? &limit : nullptr));
  Round(rows, plan.columns());
  return rows;
}

void Expectation::Round(Rows& rows, std::span<const Column> columns) {
  for (Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      const DataType type = columns[i].type();
      // Text does not tell 24 hours from a day.
      if (NeedsCanonicalForm(type))
        row[i] = Items(KeyOf(Item::Of(row[i], type), type)).Take().ToValue();
      if (type != kDouble || row[i].is_null()) continue;
      const auto near = std::ranges::find_if(doubles_, std::bind_front(IsNear, row[i].real()));
      row[i] = Value::Double(near != doubles_.end() ? *near : doubles_.emplace_back(row[i].real()));
    }
  }
}

bool Expectation::IsOpen(size_t orders) {
  if (error_) return written_.may_stop_early && MayBeEndless(*bound_);
  if (!contract_) return true;
  const bool decides_errors = written_.has_sum || written_.may_stop_early;
  if (!(written_.decides_values || decides_errors) || !HasPin(bound_)) return false;
  const Change change = FirstChangeUnder(WithShuffledRows, orders);
  return written_.decides_values ? change != Change::kNone : change == Change::kError;
}

bool Expectation::DependsOnRounding() {
  constexpr size_t kRoundings = 32;
  return FirstChangeUnder(WithOtherRounding, kRoundings) != Change::kNone;
}

Expectation::Change Expectation::FirstChangeUnder(OperatorPtr (*vary)(const OperatorPtr&, size_t),
                                                  size_t tries) {
  for (size_t seed = 0; seed < tries; ++seed) {
    try {
      if (contract_->FindBreach(Run(*vary(bound_, seed)))) return Change::kRows;
    } catch (const Error& error) {
      if (error.category() == ErrorCategory::kInternal) throw;
      return Change::kError;
    }
  }
  return Change::kNone;
}

std::optional<std::string> Expectation::FindBreach(const Reply& reply) {
  const std::vector<Column>& columns = bound_->columns();
  Rows rows;
  for (const auto& cells : reply.rows) {
    if (cells.size() != columns.size())
      return fmt::format("it has {} columns, and should have {}", cells.size(), columns.size());
    Row& row = rows.emplace_back();
    for (const std::optional<std::string>& cell : cells) {
      const DataType type = columns[row.size()].type();
      const std::optional<Value> value = cell ? ParseValue(*cell, type) : Value();
      // Reading a DECIMAL rounds it, which must not hide a digit too many.
      const bool is_exact = !value || !cell || type.kind != TypeKind::kDecimal ||
                            ParseDouble(*cell) == ParseDouble(FormatValue(*value, type));
      if (!value || !is_exact) return fmt::format("{} is no {}", QuoteBriefly(*cell), NameOf(type));
      row.push_back(*value);
    }
  }
  Round(rows, columns);
  return contract_->FindBreach(rows);
}

}  // namespace qe::fuzz
