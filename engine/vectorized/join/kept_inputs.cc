#include "engine/vectorized/join/kept_inputs.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/limits.h"
#include "engine/physical/key_flow.h"
#include "engine/plan/properties/properties.h"
#include "engine/vectorized/held/collector.h"
#include "engine/vectorized/held/page_writer.h"
#include "engine/vectorized/held/room.h"

namespace qe::vectorized {
namespace {

// A key that could not be computed must meet every row of the other input.
bool HasFailedKey(const Pages& pages) {
  return std::ranges::any_of(
      pages.list(), [&](const PagePtr& page) { return page->HasNulls(pages.arrays().size() - 1); });
}

}  // namespace

KeptInput::KeptInput(size_t side, PagedRows rows, const std::vector<KeyShape>& shapes,
                     const Threads& threads)
    : side_(side),
      key_count_(shapes.size()),
      threads_(threads),
      arrays_(rows.pages.arrays()),
      has_failed_key_(HasFailedKey(rows.pages)),
      rows_{std::move(rows.columns), Flatten(std::move(rows.pages), threads)} {
  const size_t count = rows_.data.rows;
  const std::vector<Vector> keys =
      ViewsOf(std::span(rows_.data.columns).subspan(rows_.columns.size(), key_count_));
  const Buffer firsts =
      FirstRowsOf(keys_.emplace(shapes, keys, count, threads), keys, count, threads);
  by_key_.emplace(std::span(firsts.as<uint32_t>(), count), count, threads);
}

CountedVector<uint32_t> KeptInput::RowsMatching(const PagedRows& other) const {
  CountedVector<uint32_t> rows;
  if (has_failed_key_ || HasFailedKey(other.pages)) {
    rows.resize(rows_.data.rows);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
  }
  CountedVector<uint32_t> keys;
  Arena arena;
  for (const PagePtr& page : other.pages.list()) {
    const Arena::Scope scope(arena);
    const std::shared_ptr<const ColumnarBatch> data = page->Read();
    const uint32_t* ids =
        keys_->Find(ViewsOf(std::span(data->columns).subspan(other.columns.size(), key_count_)),
                    data->rows, arena);
    std::remove_copy(ids, ids + data->rows, std::back_inserter(keys), KeyTable::kAbsent);
  }
  std::ranges::sort(keys);
  for (const uint32_t key : std::span(keys.begin(), std::ranges::unique(keys).begin()))
    std::ranges::copy(by_key_->Of(key), std::back_inserter(rows));
  std::ranges::sort(rows);
  return rows;
}

PagedRows KeptInput::Matching(const PagedRows& other) const {
  const CountedVector<uint32_t> rows = RowsMatching(other);
  const PageLayout layout = PlainLayout(arrays_, threads_);
  PageWriter writer(layout);
  threads_.Alone().ForEachVector(rows.size(), [&](size_t begin, size_t count, Arena& arena) {
    writer.Append(ArrayRows{rows_.data, 0, {&rows[begin], count}}.GetAll(arena), 0, count);
  });
  return {rows_.columns, writer.Take()};
}

bool KeptInputs::IsUnchanging(const PhysicalOperator& op) const {
  if (const auto* ref = std::get_if<Ref>(&op.method)) {
    const auto before = outside_.find(ref->name);
    return before != outside_.end() && before->second != nullptr &&
           before->second == execution_.shared.at(ref->name);
  }
  return std::ranges::all_of(op.inputs,
                             [&](const PhysicalOperator& input) { return IsUnchanging(input); });
}

const KeptInput* KeptInputs::For(const PhysicalOperator& join, const std::vector<KeyShape>& shapes,
                                 absl::FunctionRef<PagedRows(size_t side)> collect) {
  // A short recursion does better to read the input a few times, with its scans filtered by keys.
  constexpr size_t kRunsBeforeKeeping = 4;
  constexpr size_t kTableBytesPerRow = 20;
  Entry& entry = entries_[&join];
  if (entry.is_decided) return entry.kept.get();
  if (!execution_.settings.Takes(FastPath::kInputKept, ++entry.runs > kRunsBeforeKeeping))
    return nullptr;
  entry.is_decided = true;

  // The left input is now held before it is joined, so an error in it would come too early.
  const physical::HashJoin* method = HashJoinOf(join);
  const size_t side = IsUnchanging(join.inputs[1]) ? 1 : 0;
  if (method == nullptr || shapes.empty() || !IsUnchanging(join.inputs[side]) ||
      EmitsUnmatched(method->join.kind, side) ||
      join.logical->input(0)->properties().subtree_can_fail)
    return nullptr;

  // The filters that the joins above have put on scans hold for this round only.
  const absl::Cleanup restore = [this,
                                 filters = std::exchange(execution_.key_filters, {})]() mutable {
    execution_.key_filters = std::move(filters);
  };
  PagedRows rows = collect(side);
  const size_t count = rows.pages.rows();
  const Threads threads = execution_.threads();
  if (count == 0 || count > kMaxHeldRows ||
      !Room(threads).Fits(rows.pages.bytes() + KeyTable::BytesToBuild(shapes, count) +
                          count * kTableBytesPerRow))
    return nullptr;
  entry.kept = std::make_unique<KeptInput>(side, std::move(rows), shapes, threads);
  return entry.kept.get();
}

}  // namespace qe::vectorized
