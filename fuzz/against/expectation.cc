#include "fuzz/against/expectation.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/functions/registry.h"
#include "engine/plan/order.h"
#include "engine/plan/properties.h"
#include "engine/plan/subplan.h"
#include "engine/types/value_text.h"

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

bool IsSorted(const Operator& op) {
  const bool keeps_order =
      op.As<Project>() != nullptr || op.As<Filter>() != nullptr || op.As<Limit>() != nullptr;
  return op.As<Sort>() != nullptr || (keeps_order && IsSorted(*op.input()));
}

bool SeesOrder(const Operator& op) {
  if (op.As<Limit>() != nullptr) return !IsSorted(*op.input());
  return op.As<Sort>() != nullptr || op.As<Window>() != nullptr || op.As<Aggregate>() != nullptr;
}

// Shuffles the input of each operator that can see its order.
class Shuffler {
 public:
  explicit Shuffler(size_t seed) : seed_(seed) {}

  OperatorPtr Within(const OperatorPtr& op) {
    // Each window function may break ties in its own way.
    if (const auto* window = op->As<Window>(); window != nullptr && window->calls.size() > 1) {
      OperatorPtr chain = op->input();
      for (const WindowCall& call : window->calls) chain = op->With(Window{{call}}, {chain});
      return Within(chain);
    }
    const OperatorPtr rewritten = MapInputs(op, [&](const OperatorPtr& input) {
      return SeesOrder(*op) ? Shuffled(Within(input)) : Within(input);
    });
    return MapSubplans(rewritten, [&](const SubplanPtr& subplan) { return Within(subplan->root); });
  }

 private:
  OperatorPtr Shuffled(const OperatorPtr& input) {
    const Column row(ColumnId{--next_id_}, "", "row", kBigint);
    const std::vector<ScalarExpr> args = {MakeInteger(seed_), MakeInteger(next_id_),
                                          MakeColumnRef(row)};
    const ScalarExpr draw = MakeApplication(*FindFunction("draw", TypesOf(args)), args, {});
    const OperatorPtr numbered =
        MakeOperator(Window{{MakeRankingCall(Ranking::kRowNumber, row, {})}}, {input}, {});
    return MakeOperator(Project{PassThrough(input->columns())},
                        {MakeOperator(Sort{{{draw}}}, {numbered}, {})}, {});
  }

  size_t seed_;
  uint32_t next_id_ = UINT32_MAX;
};

bool HasPin(const OperatorPtr& bound) {
  bool found = false;
  ForEachOperator(*PinObservedOrder(bound),
                  [&](const Operator& op) { found |= IsPinned(op.order()); });
  return found;
}

// Whether only a LIMIT keeps it from running on and on.
bool MayBeEndless(const Operator& plan) {
  bool has_limit = false;
  bool has_no_end = false;
  ForEachOperator(plan, [&](const Operator& op) {
    const auto* series = op.As<Series>();
    has_limit |= op.As<Limit>() != nullptr;
    has_no_end |=
        op.As<Recursive>() != nullptr ||
        (series != nullptr && !ReadsColumns(series->stop) && op.properties().max_rows > 1'000'000);
  });
  return has_limit && has_no_end;
}

bool IsNear(double a, double b) {
  constexpr double kTolerance = 1e-11;
  if (!std::isfinite(a) || !std::isfinite(b)) return OrderedBits(a) == OrderedBits(b);
  return std::fabs(a - b) <= kTolerance * std::max(std::fabs(a), std::fabs(b));
}

}  // namespace

Expectation::Expectation(OperatorPtr bound, const Tables& tables)
    : bound_(std::move(bound)), tables_(tables) {
  std::optional<Rows> answer;
  try {
    answer = Run(*bound_);
    contract_.emplace(
        bound_, *answer, [&](const Operator& plan) { return Run(plan); },
        Contract::Ties::kAlwaysOpen);
  } catch (const Error& error) {
    if (error.category() == ErrorCategory::kInternal) throw;
    if (!answer && error.category() == ErrorCategory::kRuntime) error_ = error.what();
  }
}

Rows Expectation::Run(const Operator& plan) {
  StepLimit limit;
  Rows rows = RowsOf(Interpret(plan, tables_, &limit));
  Round(rows, plan.columns());
  return rows;
}

void Expectation::Round(Rows& rows, std::span<const Column> columns) {
  for (Row& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      if (columns[i].type() != kDouble || row[i].is_null()) continue;
      const auto near = std::ranges::find_if(doubles_, std::bind_front(IsNear, row[i].real()));
      row[i] = Value::Double(near != doubles_.end() ? *near : doubles_.emplace_back(row[i].real()));
    }
  }
}

bool Expectation::IsOpen(size_t orders) {
  if (error_) return MayBeEndless(*bound_);
  if (!contract_) return true;
  if (!HasPin(bound_)) return false;
  for (size_t seed = 0; seed < orders; ++seed) {
    try {
      if (contract_->FindBreach(Run(*Shuffler(seed).Within(bound_)))) return true;
    } catch (const Error& error) {
      if (error.category() == ErrorCategory::kInternal) throw;
      return true;
    }
  }
  return false;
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
