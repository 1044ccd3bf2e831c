// A column that was read from a file, and is kept only while there is memory to spare.
#pragma once

#include <memory>
#include <mutex>

#include "engine/base/accountant.h"
#include "engine/storage/stored_column.h"

namespace qe {

class CachedColumn final : public Evictable {
 public:
  // The current statement's accountant may evict it from now on.
  static std::shared_ptr<const CachedColumn> Of(std::shared_ptr<const StoredColumn> column) {
    auto cached = std::make_shared<CachedColumn>();
    const size_t bytes = column->held_bytes();
    cached->column_ = std::move(column);
    if (Accountant* accountant = Accountant::Current())
      accountant->Offer(cached, bytes, Kind::kCached);
    return cached;
  }

  // Null once it has been evicted. A column that was returned stays valid for its holder.
  std::shared_ptr<const StoredColumn> Find() const {
    const std::lock_guard lock(mutex_);
    return column_;
  }

 private:
  void Evict(SpillSpace& /*disk*/) override {
    const std::lock_guard lock(mutex_);
    column_.reset();
  }

  mutable std::mutex mutex_;
  std::shared_ptr<const StoredColumn> column_;
};

}  // namespace qe
