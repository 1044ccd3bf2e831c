#include <queue>

#include "engine/base/limits.h"
#include "engine/base/simd.h"
#include "engine/plan/model/find_column.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/page_sort.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/sort_words.h"
#include "engine/vectorized/operators/sorter.h"

namespace qe::vectorized {
namespace {

// Under a LIMIT: the first key of the best rows that one thread has kept. A row that is behind them
// all in that key cannot be among the first.
class Cutoff {
 public:
  // For more rows, the heap costs more than sorting does.
  static constexpr uint64_t kMostWanted = 1 << 16;

  Selection Contenders(const uint64_t* words, size_t rows, size_t wanted, Arena& arena) const {
    if (best_.size() < wanted) return {nullptr, rows};
    auto* contends = arena.Allocate<uint8_t>(rows);
    WithSimd([=, worst = best_.top()] {
      for (size_t row = 0; row < rows; ++row) contends[row] = words[row] <= worst;
    });
    return SelectMarked(contends, rows, arena);
  }

  void Note(const uint64_t* words, Selection kept, size_t wanted) {
    for (size_t i = 0; i < kept.count; ++i) {
      best_.push(words[kept[i]]);
      if (best_.size() > wanted) best_.pop();
    }
  }

 private:
  std::priority_queue<uint64_t> best_;
};

class Sorting {
 public:
  Sorting(const physical::Sort& sort, const PhysicalOperator& op, Execution& execution)
      : sort_(sort),
        threads_(execution.threads()),
        keys_(CompileKeys(sort, {*op.logical, execution})),
        can_fail_(CanFail(*op.logical)),
        order_{sort.keys},
        collector_(op.inputs[0], execution, PlaceKeys(op.inputs[0].live)),
        cutoffs_(threads_.size()) {}

  void Add(Batch& batch) {
    if (sort_.top == 0 || keys_.empty() || can_fail_ ||
        !threads_.settings.Takes(FastPath::kSortCutoff, sort_.top <= Cutoff::kMostWanted)) {
      Keep(batch);
      return;
    }
    Cutoff& cutoff = cutoffs_[batch.task().worker].value;
    Arena& arena = batch.arena();
    const uint64_t* words =
        CoarseSortWords(sort_.keys[0], keys_[0]->Evaluate(batch), batch.rows(), arena);
    const Selection rows = cutoff.Contenders(words, batch.rows(), sort_.top, arena);
    if (rows.count == 0) return;
    SelectedBatch contenders(batch, rows);
    cutoff.Note(words, Composed(rows, Keep(contenders), arena), sort_.top);
  }

  void Emit(Pipeline& pipeline, Consumer emit) && {
    PagedRows rows = std::move(collector_).Finish();
    SortPages(std::move(rows.pages), order_, sort_.top, pipeline,
              [&](const Task& task, const ArrayRows& some) {
                HeldBatch batch(task, rows.columns, some);
                return emit(batch);
              });
  }

 private:
  static Expressions CompileKeys(const physical::Sort& sort, Site site) {
    Expressions keys;
    for (const SortKey& key : sort.keys) keys.push_back(Compile(key.expr, site));
    return keys;
  }

  // A key that is one of the columns is not kept twice. Returns how the others are held.
  std::vector<Representation> PlaceKeys(const std::vector<Column>& columns) {
    std::vector<Representation> extras;
    for (size_t key = 0; key < keys_.size(); ++key) {
      const Column* column = sort_.keys[key].expr.AsColumn();
      const Column* kept =
          column == nullptr ? nullptr : FindColumnIn(columns, column->id(), &Column::id);
      order_.arrays.push_back(kept != nullptr ? kept - columns.data()
                                              : columns.size() + extras.size());
      if (kept != nullptr) continue;
      computed_keys_.push_back(key);
      extras.push_back(keys_[key]->representation());
    }
    return extras;
  }

  // A row that is not among its batch's first cannot be among the first of all.
  Selection Keep(Batch& batch) {
    const std::span<const Vector> vectors = EvaluateOrRaise(keys_, batch);
    Selection kept{nullptr, batch.rows()};
    if (sort_.top < batch.rows())
      kept =
          SortedRows(sort_.keys, vectors, batch.rows(), sort_.top, threads_.Alone(), batch.arena());
    const std::span extras(batch.arena().Allocate<Vector>(computed_keys_.size()),
                           computed_keys_.size());
    for (size_t i = 0; i < extras.size(); ++i) extras[i] = vectors[computed_keys_[i]];
    collector_.Add(batch, kept, extras);
    return kept;
  }

  const physical::Sort& sort_;
  Threads threads_;
  Expressions keys_;
  bool can_fail_;
  ArrayOrder order_;
  std::vector<size_t> computed_keys_;
  Collector collector_;
  std::vector<PerWorker<Cutoff>> cutoffs_;
};

}  // namespace

void Stream(const physical::Sort& sort, const PhysicalOperator& op, Pipeline& pipeline,
            Consumer emit) {
  Sorting sorting(sort, op, pipeline.execution());
  Pipeline input(pipeline.execution());
  Stream(op.inputs[0], input, [&](Batch& batch) {
    sorting.Add(batch);
    return true;
  });
  std::move(sorting).Emit(pipeline, emit);
}

}  // namespace qe::vectorized
