// Keeps a session within its memory limit by counting what it holds.
//
// Whatever grows with the data is charged to the accountant of the statement that allocates it, and
// stays charged until it is freed, on any thread and however much later. Most of it is in Buffers,
// which do that by themselves. Other memory has a Charge beside it.
//
// Some of what is held is Evictable: a page of rows can go to disk, and a cached column can be read
// again. An allocation that brings the total near the limit first evicts such things. It fails only
// if the limit is still passed when none is left. Under a limit of 1,000 MB:
//
//   held       500 MB in pages, and 200 MB in a hash table
//   Available  600 MB, which is the 800 MB at which eviction starts, less the hash table
//
// An operator asks Available before it builds something that cannot be evicted.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/base/block_cache.h"
#include "engine/base/budget.h"
#include "engine/base/spill_space.h"

namespace qe {

class Accountant;

// Memory that its owner can do without. It must be owned by a shared_ptr.
class Evictable {
 public:
  // What it takes to get the contents back. The cheaper kind is evicted first.
  enum class Kind : uint8_t { kCached, kSpillable };

  Evictable() = default;
  virtual ~Evictable() { Withdraw(); }
  Evictable(const Evictable&) = delete;
  Evictable& operator=(const Evictable&) = delete;

 protected:
  // Says that the memory can no longer be had.
  void Withdraw();

 private:
  friend class Accountant;

  // Frees the memory, on whichever thread is short of it. It must allocate nothing that is counted.
  virtual void Evict(SpillSpace& disk) = 0;

  std::shared_ptr<Accountant> accountant_;
  std::atomic<size_t> offered_bytes_ = 0;
};

// All methods are thread-safe. It must be owned by a shared_ptr.
class Accountant : public std::enable_shared_from_this<Accountant> {
 public:
  explicit Accountant(const Budget& budget);

  // That of the statement that this thread works for, or null.
  static Accountant* Current();

  // Lets the next statement take a few megabytes even if the limit is reached, so that small
  // queries and DROP TABLE still run.
  void BeginStatement();
  void EndStatement();

  size_t held() const { return held_; }
  size_t peak() const { return peak_; }
  // How much more can be held without fear of the limit, once all is evicted that can be.
  size_t Available() const;
  SpillSpace& disk() const { return *disk_; }

  // From now on `memory` may be evicted, which would free about `bytes`.
  void Offer(const std::shared_ptr<Evictable>& memory, size_t bytes, Evictable::Kind kind);

 private:
  friend class Buffer;
  friend class Charge;
  friend class Evictable;

  void Take(size_t bytes);
  void GiveBack(size_t bytes);
  // Returns false if nothing was left to evict.
  bool EvictOne();
  // Whether a block of this size should come from `blocks_`, or go there.
  bool Recycles(size_t bytes) const { return is_near_limit_ && bytes >= BlockCache::kLeastBytes; }
  void TrimBlocks();
  size_t pinned() const;
  // The rest of the limit is for freed blocks, and for the little that is not counted.
  size_t eviction_point() const { return ceiling_ / 5 * 4; }

  const Budget budget_;
  const std::shared_ptr<SpillSpace> disk_;
  std::atomic<size_t> ceiling_;
  std::atomic<size_t> held_ = 0;
  std::atomic<size_t> evictable_ = 0;
  std::atomic<size_t> peak_ = 0;
  std::atomic<bool> is_near_limit_ = false;  // It stays set until the statement ends.
  BlockCache blocks_;
  std::mutex mutex_;
  std::array<std::vector<std::weak_ptr<Evictable>>, 2> offers_;  // By kind, the newest last.
};

// A number of bytes that count against the limit for as long as this object lives. Outside a
// statement it counts nothing.
class Charge {
 public:
  Charge() = default;
  explicit Charge(size_t bytes) { Resize(bytes); }
  ~Charge() {
    if (accountant_ != nullptr) accountant_->GiveBack(bytes_);
  }
  Charge(Charge&& other) noexcept { *this = std::move(other); }
  Charge& operator=(Charge&& other) noexcept {
    if (this == &other) return *this;
    if (accountant_ != nullptr) accountant_->GiveBack(bytes_);
    accountant_ = std::move(other.accountant_);
    bytes_ = std::exchange(other.bytes_, 0);
    return *this;
  }

  size_t bytes() const { return bytes_; }
  Accountant* accountant() const { return accountant_.get(); }
  // These two throw Stopped, and change nothing, if the limit would be passed.
  void Resize(size_t bytes);
  void Add(size_t bytes) { Resize(bytes_ + bytes); }

 private:
  std::shared_ptr<Accountant> accountant_;
  size_t bytes_ = 0;
};

// Accountant::Available of the current statement. Outside a statement there is no limit.
size_t AvailableMemory();

}  // namespace qe
