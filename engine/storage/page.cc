#include "engine/storage/page.h"

#include <algorithm>
#include <utility>

#include "engine/storage/page_format.h"

namespace qe {

PagePtr Page::Of(ColumnarBatch rows, std::vector<Value> first_keys) {
  auto page = std::make_shared<Page>();
  page->rows_ = rows.rows;
  page->bytes_ = rows.used_bytes();
  for (const FlatColumn& column : rows.columns)
    page->has_nulls_.push_back(column.nulls() != nullptr);
  page->description_.Resize(2 * sizeof(Page) + first_keys.size() * sizeof(Value));
  page->first_keys_ = std::move(first_keys);
  const size_t held = rows.held_bytes();
  page->in_memory_ = std::make_shared<ColumnarBatch>(std::move(rows));
  if (Accountant* accountant = Accountant::Current())
    accountant->Offer(page, held, Kind::kSpillable);
  return page;
}

void Page::Evict(SpillSpace& disk) {
  const std::lock_guard lock(mutex_);
  if (in_memory_ == nullptr) return;
  const EncodedPage encoded = EncodePage(*in_memory_);
  on_disk_ = disk.Write({encoded.bytes.get(), encoded.size});
  in_memory_.reset();
}

void Page::Spill() {
  Withdraw();
  if (const Accountant* accountant = Accountant::Current()) Evict(accountant->disk());
}

ColumnarBatch Page::Load() const {
  const Buffer encoded(on_disk_->size());
  on_disk_->ReadInto(encoded.as<char>());
  return DecodePage(encoded.as<char>());
}

std::shared_ptr<const ColumnarBatch> Page::Read() const {
  {
    const std::lock_guard lock(mutex_);
    if (in_memory_ != nullptr) return in_memory_;
  }
  return std::make_shared<const ColumnarBatch>(Load());
}

ColumnarBatch Page::Take() {
  Withdraw();
  {
    const std::lock_guard lock(mutex_);
    if (in_memory_ != nullptr) return std::move(*std::exchange(in_memory_, nullptr));
  }
  ColumnarBatch rows = Load();
  on_disk_.reset();
  return rows;
}

void Pages::Add(PagePtr page) {
  ends_.push_back(rows() + page->rows());
  bytes_ += page->bytes();
  list_.push_back(std::move(page));
}

void Pages::Add(const Pages& later) {
  for (const PagePtr& page : later.list_) Add(page);
}

size_t Pages::PageOf(size_t row) const {
  return std::ranges::upper_bound(ends_, row) - ends_.begin();
}

ColumnarBatch Pages::Slice(size_t begin, size_t end) const {
  ColumnarBatch slice(arrays_);
  for (FlatColumn& column : slice.columns) column.Reserve(end - begin);
  for (size_t page = PageOf(begin); begin < end; ++page) {
    const size_t count = std::min(end, ends_[page]) - begin;
    slice.Append(*list_[page]->Read(), begin - BeginOf(page), count);
    begin += count;
  }
  return slice;
}

}  // namespace qe
