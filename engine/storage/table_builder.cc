#include "engine/storage/table_builder.h"

#include <utility>

#include "engine/base/watch.h"

namespace qe {

void TableBuilder::Add(const Pages& rows) {
  constexpr size_t kLeastSegmentRows = 1 << 14;
  for (const PagePtr& page : rows.list()) {
    runs_.back().Add(page);
    if (runs_.back().rows() >= kLeastSegmentRows) runs_.emplace_back();
  }
  if (runs_.size() > pool_.size()) EncodeFullRuns();
}

void TableBuilder::EncodeFullRuns() {
  const size_t first = segments_.size();
  const size_t full = runs_.size() - 1;
  segments_.resize(first + full);
  pool_.ForEach(full, [&](size_t index, size_t /*worker*/) {
    Checkpoint();
    const std::vector<PagePtr>& pages = runs_[index].list();
    ColumnarBatch batch = pages[0]->Take();
    for (size_t page = 1; page < pages.size(); ++page) {
      const ColumnarBatch more = pages[page]->Take();
      batch.Append(more, 0, more.rows);
    }
    segments_[first + index] = empty_.SegmentOf(std::move(batch));
  });
  runs_.erase(runs_.begin(), runs_.end() - 1);
}

Table TableBuilder::Finish() && {
  if (runs_.back().rows() > 0) runs_.emplace_back();
  EncodeFullRuns();
  return empty_.WithSegments(segments_);
}

}  // namespace qe
