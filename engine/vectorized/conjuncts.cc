#include "engine/vectorized/conjuncts.h"

#include <algorithm>
#include <optional>

#include "engine/base/simd.h"
#include "engine/vectorized/execution.h"

namespace qe::vectorized {
namespace {

bool IsCheap(const ScalarExpr& conjunct) {
  return !conjunct.has_subquery() &&
         std::ranges::all_of(conjunct.args(), [](const ScalarExpr& arg) {
           return arg.args().empty() && !IsHeldAsBytes(arg.type());
         });
}

// The rows where `condition` is TRUE, or has failed: a later conjunct may yet mask that.
const uint8_t* Survivors(const Vector& condition, const uint8_t* so_far, Batch& batch) {
  const auto* values = condition.as<uint8_t>();
  if (so_far == nullptr && condition.nulls == nullptr) return values;
  const size_t rows = batch.rows();
  auto* mask = batch.arena().Allocate<uint8_t>(rows);
  WithSimd([=, nulls = condition.nulls] {
    for (size_t row = 0; row < rows; ++row) {
      mask[row] = values[row] & (nulls == nullptr ? 1 : nulls[row] ^ 1) &
                  (so_far == nullptr ? 1 : so_far[row]);
    }
  });
  for (size_t row = 0; condition.errors != nullptr && row < rows; ++row) {
    if (condition.errors[row] != nullptr) mask[row] = so_far == nullptr ? 1 : so_far[row];
  }
  return mask;
}

}  // namespace

Conjuncts::Conjuncts(std::span<const ScalarExpr> conjuncts, Site site)
    : settings_(site.execution.settings),
      written_(CompileEach(conjuncts, site)),
      cheap_count_(std::ranges::count_if(conjuncts, IsCheap)) {
  for (const bool cheap : {true, false}) {
    for (size_t i = 0; i < conjuncts.size(); ++i) {
      if (IsCheap(conjuncts[i]) == cheap) ordered_.push_back(written_[i].get());
    }
  }
}

Passed Conjuncts::Select(Batch& batch) const {
  constexpr size_t kSparse = 8;  // One row in this many.
  Selection kept{nullptr, batch.rows()};
  std::optional<SelectedBatch> narrowed;
  const uint8_t* mask = nullptr;
  bool any_failed = false;
  for (size_t i = 0; i < ordered_.size() && kept.count > 0; ++i) {
    Batch& current = narrowed ? *narrowed : batch;
    const Vector condition = ordered_[i]->Evaluate(current);
    any_failed |= condition.errors != nullptr;
    mask = Survivors(condition, mask, current);
    if (i + 1 < cheap_count_ &&
        !settings_.Takes(FastPath::kNarrowEarly,
                         CountMarked(mask, kept.count) * kSparse <= kept.count))
      continue;
    kept = Composed(kept, SelectMarked(mask, kept.count, batch.arena()), batch.arena());
    mask = nullptr;
    if (kept.count < current.rows()) narrowed.emplace(batch, kept);
  }
  return any_failed && kept.count > 0 ? CutAtFirstError(batch, kept) : Passed{kept};
}

// No conjunct is FALSE or NULL on a survivor, so an error there counts.
Passed Conjuncts::CutAtFirstError(const Batch& batch, Selection survivors) const {
  SelectedBatch selected(batch, survivors);
  FirstError first(survivors.count);
  for (const ExpressionPtr& conjunct : written_) {
    if (conjunct->facts().can_fail) first.Note(conjunct->Operand(selected));
  }
  if (first.error() == nullptr) return {survivors};
  return {{survivors.rows, first.rows_before()}, first.error(), survivors[first.rows_before()]};
}

}  // namespace qe::vectorized
