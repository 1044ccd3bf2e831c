// A Window keeps its rows, sorts them once for the calls that share a partition and an order, and
// puts each call's results back beside the rows in their first order.
//
// In memory only row numbers are sorted, and results are scattered to their rows. If that does not
// fit, what the calls read is sorted in pages, along with each row's number. The results are then
// sorted by that number. Either way, the columns that are only passed on never move.
#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "engine/base/limits.h"
#include "engine/vectorized/expression.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/page_sort.h"
#include "engine/vectorized/held/room.h"
#include "engine/vectorized/join/pair_batch.h"
#include "engine/vectorized/operators/operators.h"
#include "engine/vectorized/operators/sorter.h"
#include "engine/vectorized/window/window_call.h"

namespace qe::vectorized {
namespace {

// Appends to `exprs` those of the keys that it lacks.
WindowSorting SortingOf(const WindowCall& call, const Operator& window,
                        std::vector<ScalarExpr>& exprs) {
  WindowSorting sorting{.partition_keys = call.partition.size(), .order_keys = call.order.size()};
  std::vector<SortKey>& keys = sorting.order.keys;
  for (const ScalarExpr& key : call.partition) keys.push_back({key});
  keys.insert(keys.end(), call.order.begin(), call.order.end());
  // Peers by rising argument: an overflow on the way then does not depend on how they came.
  if (call.frame == Frame::Running(FrameUnit::kRange) &&
      OverflowDependsOnOrder(call.aggregate, window))
    keys.push_back({Masked(call.aggregate, call.aggregate.argument)});
  for (const SortKey& key : keys) sorting.order.arrays.push_back(IndexOrAdd(exprs, key.expr));
  return sorting;
}

Selection RowsFrom(size_t begin, size_t count, Arena& arena) {
  auto* rows = arena.Allocate<uint32_t>(count);
  std::iota(rows, rows + count, begin);
  return {rows, count};
}

// Moves the arrays of `more` after those of `rows`.
void AddArrays(ColumnarBatch& rows, ColumnarBatch more) {
  std::ranges::move(more.columns, std::back_inserter(rows.columns));
}

class Windowing {
 public:
  Windowing(const Window& window, const PhysicalOperator& op, Execution& execution)
      : window_(window), op_(op), execution_(execution), threads_(execution.threads()) {
    std::vector<ScalarExpr> exprs;
    for (const WindowCall& call : window.calls) {
      sorting_of_call_.push_back(IndexOrAdd(sortings_, SortingOf(call, *op.logical, exprs)));
      inputs_.emplace_back(call.aggregate, exprs);
    }
    compiled_ = CompileEach(exprs, {*op.logical, execution});
  }

  void Run(Pipeline& pipeline, Consumer emit) const {
    Pipeline input(execution_);
    Collector passed_on(op_.inputs[0], execution_);
    Collector read(PlainLayout(RepresentationsOf(compiled_), threads_), execution_);
    Stream(op_.inputs[0], input, [&](Batch& batch) {
      read.Add(batch.task(), EvaluateOrRaise(compiled_, batch), batch.rows());
      passed_on.Add(batch, {nullptr, batch.rows()});
      return true;
    });
    Pages inputs = read.TakeThrough();
    const PagedRows rows = std::move(passed_on).Finish();
    if (inputs.rows() == 0) return;
    const size_t bytes_per_row =
        kSortBytesPerRow + 8 * sortings_.size() + 16 * window_.calls.size();
    if (inputs.rows() <= kMaxHeldRows &&
        Room(threads_).Fits(inputs.bytes() + inputs.rows() * bytes_per_row))
      return RunInMemory(rows, std::move(inputs), pipeline, emit);
    RunInPages(rows, std::move(inputs), pipeline, emit);
  }

 private:
  PlannedCall Planned(size_t call) const {
    return {window_.calls[call], *op_.logical, inputs_[call], sortings_[sorting_of_call_[call]]};
  }
  const Column& OutputOf(size_t call) const { return window_.calls[call].aggregate.output; }

  void RunInMemory(const PagedRows& rows, Pages inputs, Pipeline& pipeline, Consumer emit) const {
    HeldRows results;
    {
      const auto flat = std::make_shared<const ColumnarBatch>(Flatten(std::move(inputs), threads_));
      std::vector<std::unique_ptr<SortedWindow>> sorted(sortings_.size());
      for (size_t call = 0; call < window_.calls.size(); ++call) {
        std::unique_ptr<SortedWindow>& window = sorted[sorting_of_call_[call]];
        if (window == nullptr) window = SortWindowInMemory(flat, Planned(call).sorting, threads_);
        results.columns.push_back(OutputOf(call));
        results.data.columns.push_back(ResultsByRow(call, *window));
      }
    }
    pipeline.Run(
        rows.pages, 0, SIZE_MAX, [&](const Task& task, const ArrayRows& some, size_t number) {
          const HeldBatch passed_on(task, rows.columns, some);
          PairBatch batch(passed_on, some.rows, results, RowsFrom(number, some.size(), task.arena));
          return emit(batch);
        });
  }

  FlatColumn ResultsByRow(size_t call, const SortedWindow& sorted) const {
    const Column& output = OutputOf(call);
    FlatColumn results =
        FlatColumn::Unfilled(RepresentationOf(output, *op_.logical), sorted.size(),
                             !op_.logical->properties().Find(output.id())->not_null);
    std::mutex strings;
    ComputeWindowCall(Planned(call), sorted, threads_, [&](const PieceResults& piece) {
      results.Place(piece.values.values, piece.values.nulls, piece.rows.count, 0, piece.rows.rows);
      const std::lock_guard lock(strings);
      results.KeepStringsOf(piece.strings);
    });
    return results;
  }

  void RunInPages(const PagedRows& rows, Pages inputs, Pipeline& pipeline, Consumer emit) const {
    std::vector<Pages> sorted(sortings_.size());
    std::vector<std::vector<Pages>> by_place(sortings_.size());
    std::vector<std::vector<Column>> outputs(sortings_.size());
    for (size_t call = 0; call < window_.calls.size(); ++call) {
      const size_t sorting = sorting_of_call_[call];
      if (outputs[sorting].empty())
        sorted[sorting] = SortedPages(Numbered(inputs), sortings_[sorting].order, execution_);
      outputs[sorting].push_back(OutputOf(call));
      by_place[sorting].push_back(ResultsByPlace(call, sorted[sorting]));
    }
    inputs = Pages();
    std::vector<Column> columns;
    std::vector<Pages> by_row;
    for (size_t sorting = 0; sorting < sortings_.size(); ++sorting) {
      Pages results = WithRowNumbers(std::exchange(by_place[sorting], {}),
                                     std::exchange(sorted[sorting], Pages()));
      by_row.push_back(SortedPages(std::move(results),
                                   ArrayOrder::RisingIn(outputs[sorting].size()), execution_));
      columns.insert(columns.end(), outputs[sorting].begin(), outputs[sorting].end());
    }
    ForEachPage(rows.pages, pipeline,
                [&](const Task& task, const ColumnarBatch& page, size_t number) {
                  HeldRows results{columns};
                  for (const Pages& some : by_row) {
                    AddArrays(results.data, some.Slice(number, number + page.rows));
                    results.data.columns.pop_back();
                  }
                  pipeline.InBatches(task, 0, page.rows, [&](size_t begin, size_t count) {
                    const HeldBatch passed_on(task, {rows.columns, page}, begin, {nullptr, count});
                    PairBatch batch(passed_on, {nullptr, count}, results,
                                    RowsFrom(begin, count, task.arena));
                    return emit(batch);
                  });
                });
  }

  // Each page is a morsel. `visit` also gets the number of its first row.
  static void ForEachPage(
      const Pages& pages, Pipeline& pipeline,
      absl::FunctionRef<void(const Task&, const ColumnarBatch&, size_t)> visit) {
    pipeline.RunMorsels(pages.list().size(), [&](const Task& task, size_t page) {
      visit(task, *pages.list()[page]->Read(), pages.BeginOf(page));
    });
  }

  // The same rows, with their numbers as one more array.
  Pages Numbered(const Pages& rows) const {
    PageLayout layout = PlainLayout(rows.arrays(), threads_);
    layout.arrays.push_back(Representation::kInt64);
    Collector numbered(std::move(layout), execution_);
    Pipeline(execution_)
        .Run(rows, 0, SIZE_MAX, [&](const Task& task, const ArrayRows& some, size_t number) {
          auto* numbers = task.arena.Allocate<int64_t>(some.size());
          std::iota(numbers, numbers + some.size(), number);
          std::vector<Vector> arrays = ViewsOf(some.data.columns, some.begin);
          arrays.push_back({Representation::kInt64, numbers});
          numbered.Add(task, arrays, some.size());
          return true;
        });
    return numbered.TakeThrough();
  }

  Pages ResultsByPlace(size_t call, const Pages& sorted) const {
    const PlannedCall planned = Planned(call);
    const PageLayout layout =
        RunLayout({RepresentationOf(OutputOf(call), *op_.logical)}, {}, threads_);
    std::mutex mutex;
    std::map<size_t, Pages> by_piece;
    ComputeWindowCall(planned, *WindowOfPages(sorted, planned.sorting, threads_), threads_,
                      [&](const PieceResults& piece) {
                        PageWriter writer(layout);
                        writer.Append({&piece.values, 1}, 0, piece.rows.count);
                        Pages pages = writer.Take();
                        const std::lock_guard lock(mutex);
                        by_piece.emplace(piece.begin, std::move(pages));
                      });
    Pages results(layout.arrays);
    for (const auto& [begin, pages] : by_piece) results.Add(pages);
    return results;
  }

  // Each of `by_place` has one array. They are put side by side, before the last array of `sorted`.
  Pages WithRowNumbers(const std::vector<Pages>& by_place, const Pages& sorted) const {
    std::vector<Representation> arrays(by_place.size() + 1, Representation::kInt64);
    for (size_t i = 0; i < by_place.size(); ++i) arrays[i] = by_place[i].arrays()[0];
    Collector zipped(PlainLayout(std::move(arrays), threads_), execution_);
    Pipeline pipeline(execution_);
    ForEachPage(
        by_place[0], pipeline, [&](const Task& task, const ColumnarBatch& page, size_t place) {
          ColumnarBatch rows;
          for (const Pages& results : by_place)
            AddArrays(rows, results.Slice(place, place + page.rows));
          rows.columns.push_back(std::move(sorted.Slice(place, place + page.rows).columns.back()));
          zipped.Add(task, ViewsOf(rows.columns), page.rows);
        });
    return zipped.TakeThrough();
  }

  const Window& window_;
  const PhysicalOperator& op_;
  Execution& execution_;
  Threads threads_;
  std::vector<WindowSorting> sortings_;
  std::vector<size_t> sorting_of_call_;
  std::vector<CallInputs> inputs_;
  Expressions compiled_;
};

}  // namespace

void Stream(const Window& window, const PhysicalOperator& op, Pipeline& pipeline, Consumer emit) {
  Windowing(window, op, pipeline.execution()).Run(pipeline, emit);
}

}  // namespace qe::vectorized
