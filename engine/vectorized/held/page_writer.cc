#include "engine/vectorized/held/page_writer.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"

namespace qe::vectorized {
namespace {

size_t BytesPerRow(std::span<const Vector> vectors, size_t begin, size_t count) {
  size_t fixed = 0;
  size_t text = 0;
  for (const Vector& vector : vectors) {
    fixed += SizeOf(vector.representation);
    if (vector.representation != Representation::kString) continue;
    for (const StringRef& value : std::span(vector.as<StringRef>() + begin, count))
      text += value.is_inline() ? 0 : value.size();
  }
  return fixed + text / count;
}

}  // namespace

void PageWriter::Append(std::span<const Vector> vectors, size_t begin, size_t count) {
  if (count == 0) return;
  // Rows without columns fill a page too, so that threads can share them later.
  const size_t row_bytes = std::max<size_t>(BytesPerRow(vectors, begin, count), 1);
  for (const size_t end = begin + count; begin < end; begin += count) {
    count = std::min(end - begin, (layout_->page_bytes - open_bytes_) / row_bytes + 1);
    if (open_.rows == 0) open_ = ColumnarBatch(layout_->arrays);
    // A page is likely to have as many rows as the last, and need not grow to that by steps.
    const size_t likely_rows = std::min(last_page_rows_, layout_->page_bytes / row_bytes + 1);
    const size_t expected = open_.rows == 0 ? likely_rows + likely_rows / 16 : 0;
    for (size_t i = 0; i < vectors.size(); ++i) {
      Check(vectors[i].representation == layout_->arrays[i], "a column is held one way throughout");
      const Vector rest = Sliced(vectors[i], begin);
      open_.columns[i].Reserve(expected);
      open_.columns[i].Append(rest.values, rest.nulls, count);
    }
    open_.rows += count;
    open_bytes_ += count * row_bytes;
    if (open_bytes_ >= layout_->page_bytes) Seal();
  }
}

void PageWriter::Seal() {
  if (open_.rows == 0) return;
  std::vector<Value> first_keys;
  first_keys.reserve(layout_->key_arrays.size());
  for (const size_t array : layout_->key_arrays) first_keys.push_back(open_.columns[array].At(0));
  sealed_rows_ += open_.rows;
  // A morsel may end in a short page after a full one.
  last_page_rows_ = sealed_.empty() ? open_.rows : std::max(open_.rows, last_page_rows_);
  open_bytes_ = 0;
  sealed_.push_back(Page::Of(std::exchange(open_, {}), std::move(first_keys)));
  if (layout_->spills_at_once) sealed_.back()->Spill();
}

Pages PageWriter::Take() {
  Seal();
  Pages pages(layout_->arrays);
  for (PagePtr& page : std::exchange(sealed_, {})) pages.Add(std::move(page));
  sealed_rows_ = 0;
  return pages;
}

}  // namespace qe::vectorized
