#include "engine/io/tsdb/selection_cache.h"

#include <algorithm>

namespace qe::tsdb {
namespace {

// Entries are searched one by one, and each keeps its compiled patterns, which are not counted.
constexpr size_t kMostCachedSelections = 512;

}  // namespace

// The part of an entry that the accountant can empty.
class SelectionCache::Slot final : public Evictable {
 public:
  explicit Slot(Decoded decoded) : decoded_(std::move(decoded)) {}

  Decoded Get() {
    const std::lock_guard lock(mutex_);
    return decoded_;
  }

 private:
  void Evict(SpillSpace& /*disk*/) override {
    const std::lock_guard lock(mutex_);
    decoded_ = nullptr;
  }

  std::mutex mutex_;
  Decoded decoded_;
};

SelectionCache::Decoded SelectionCache::Find(std::span<const promql::Matcher> matchers,
                                             TimeSpan span) {
  const std::lock_guard lock(mutex_);
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (!Covers(entry->complete, span) || !std::ranges::equal(entry->matchers, matchers)) continue;
    if (Decoded decoded = entry->slot->Get()) {
      entries_.splice(entries_.begin(), entries_, entry);
      return decoded;
    }
  }
  return nullptr;
}

void SelectionCache::Add(std::span<const promql::Matcher> matchers, TimeSpan complete,
                         Decoded decoded) {
  const size_t decoded_bytes = decoded->bytes();
  size_t bytes = sizeof(Entry) + decoded_bytes;
  for (const promql::Matcher& matcher : matchers) bytes += sizeof matcher + matcher.text().size();
  if (bytes > most_bytes_) return;
  const auto slot = std::make_shared<Slot>(std::move(decoded));
  if (Accountant* accountant = Accountant::Current())
    accountant->Offer(slot, decoded_bytes, Evictable::Kind::kCached);

  const std::lock_guard lock(mutex_);
  entries_.remove_if([&](const Entry& entry) {
    return entry.slot->Get() == nullptr ||
           (Covers(complete, entry.complete) && std::ranges::equal(entry.matchers, matchers));
  });
  entries_.push_front({{matchers.begin(), matchers.end()}, complete, bytes, slot});
  size_t total = 0;
  for (const Entry& entry : entries_) total += entry.bytes;
  for (; total > most_bytes_ || entries_.size() > kMostCachedSelections; entries_.pop_back())
    total -= entries_.back().bytes;
}

void SelectionCache::Inherit(SelectionCache& earlier, int64_t changed_from) {
  const std::scoped_lock lock(mutex_, earlier.mutex_);
  for (Entry& entry : earlier.entries_) {
    if (entry.complete.first >= changed_from) continue;
    entry.complete.last = std::min(entry.complete.last, changed_from - 1);
    entries_.push_back(std::move(entry));
  }
  earlier.entries_.clear();
}

}  // namespace qe::tsdb
