#include "engine/io/json/member_index.h"

#include <utility>

namespace qe {

// An index may be a quarter as large as its text.
MemberIndex::MemberIndex(size_t bytes)
    : capacity_(bytes / 4 / sizeof(Entry)), entries_(capacity_ * sizeof(Entry)) {}

bool MemberIndex::Finish() {
  if (size_ == 0 || size_ > capacity_) return false;
  entries_.Reallocate(size_ * sizeof(Entry));
  return true;
}

std::shared_ptr<const CachedMemberIndex> CachedMemberIndex::Of(MemberIndex index) {
  auto cached = std::make_shared<CachedMemberIndex>();
  const size_t bytes = index.entries().size_bytes();
  cached->index_ = std::make_shared<const MemberIndex>(std::move(index));
  if (Accountant* accountant = Accountant::Current())
    accountant->Offer(cached, bytes, Kind::kCached);
  return cached;
}

std::shared_ptr<const MemberIndex> CachedMemberIndex::Find() const {
  const std::lock_guard lock(mutex_);
  return index_;
}

void CachedMemberIndex::Evict(SpillSpace& /*disk*/) {
  const std::lock_guard lock(mutex_);
  index_.reset();
}

}  // namespace qe
