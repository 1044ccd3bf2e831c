#include "engine/session/update.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/base/error.h"
#include "engine/session/candidates.h"

namespace qe {
namespace {

// The rows of the table that `changes` are for, in rising order.
CountedVector<uint64_t> ChangedRows(const Pages& changes, Candidates& candidates, Span span) {
  CountedVector<uint64_t> rows;
  rows.reserve(changes.rows());
  for (const PagePtr& page : changes.list()) {
    const std::shared_ptr<const ColumnarBatch> data = page->Read();
    for (const int64_t number : std::span(data->columns.back().values<int64_t>(), data->rows))
      rows.push_back(candidates.RowOf(number - 1));
  }
  if (const auto repeat = std::ranges::adjacent_find(rows); repeat != rows.end()) {
    throw Error(ErrorCategory::kRuntime,
                fmt::format("FROM gives row {} of the table more than one new value", *repeat + 1),
                span, "make WHERE match one row of FROM, or aggregate its rows first");
  }
  return rows;
}

// `rows` are numbered as in the table, where the column starts at row `first`.
FlatColumn WithValues(const FlatColumn& old, uint64_t first, std::span<const uint64_t> rows,
                      const FlatColumn& values) {
  FlatColumn column(old.representation());
  column.Reserve(old.size());
  const auto keep_up_to = [&](size_t end) {
    const size_t begin = column.size();
    if (begin == end) return;
    column.Append(old.values<std::byte>() + begin * SizeOf(old.representation()),
                  old.nulls() != nullptr ? old.nulls() + begin : nullptr, end - begin);
  };
  for (size_t i = 0; i < rows.size(); ++i) {
    keep_up_to(rows[i] - first);
    column.PushValue(values.At(i));
  }
  keep_up_to(old.size());
  return column;
}

// A segment with few changes is cut up, so that the next few cost less to make.
std::vector<SegmentPtr> Rewritten(const Segment& segment, uint64_t first,
                                  std::span<const uint64_t> rows, const ColumnarBatch& values,
                                  const sql::BoundUpdate& bound) {
  constexpr size_t kPieceRows = 4096;
  const TableSchema& schema = *bound.target.table;
  ColumnarBatch batch = EmptyBatchFor(schema);
  batch.rows = segment.rows;
  for (size_t i = 0; i < batch.columns.size(); ++i) segment.columns[i].DecodeInto(batch.columns[i]);
  for (size_t i = 0; i < bound.ordinals.size(); ++i) {
    FlatColumn& column = batch.columns[bound.ordinals[i]];
    column = WithValues(column, first, rows, values.columns[i]);
  }
  if (rows.size() * kPieceRows >= segment.rows)
    return {std::make_shared<const Segment>(std::move(batch))};
  std::vector<SegmentPtr> pieces;
  for (size_t begin = 0; begin < batch.rows; begin += kPieceRows) {
    ColumnarBatch piece = EmptyBatchFor(schema);
    piece.Append(batch, begin, std::min(kPieceRows, batch.rows - begin));
    pieces.push_back(std::make_shared<const Segment>(std::move(piece)));
  }
  return pieces;
}

}  // namespace

UpdatedTable ApplyUpdate(const sql::BoundUpdate& bound, const Table& table, Query query,
                         absl::FunctionRef<Pages(const Query&)> run, ThreadPool& pool) {
  Candidates candidates(bound.target, table);
  const Pages changes = run(candidates.AddedTo(std::move(query)));
  const CountedVector<uint64_t> rows = ChangedRows(changes, candidates, bound.changes->span());

  const std::vector<SegmentPtr>& old = table.segments();
  std::vector<uint64_t> firsts(old.size() + 1);
  for (size_t i = 0; i < old.size(); ++i) firsts[i + 1] = firsts[i] + old[i]->rows;
  std::vector<std::vector<SegmentPtr>> pieces(old.size());
  pool.ForEach(old.size(), [&](size_t i, size_t /*worker*/) {
    const size_t begin = std::ranges::lower_bound(rows, firsts[i]) - rows.begin();
    const size_t end = std::ranges::lower_bound(rows, firsts[i + 1]) - rows.begin();
    if (begin == end) return;
    pieces[i] = Rewritten(*old[i], firsts[i], std::span(rows).subspan(begin, end - begin),
                          changes.Slice(begin, end), bound);
  });

  std::vector<SegmentPtr> all;
  std::vector<SegmentPtr> rewritten;
  for (size_t i = 0; i < old.size(); ++i) {
    if (pieces[i].empty()) all.push_back(old[i]);
    all.insert(all.end(), pieces[i].begin(), pieces[i].end());
    rewritten.insert(rewritten.end(), pieces[i].begin(), pieces[i].end());
  }
  return {Table(*table.schema(), std::move(all)), Table(*table.schema(), std::move(rewritten)),
          rows.size()};
}

}  // namespace qe
