// Where the values of one chunk's objects lie, as the first pass found them. With it, a later pass
// goes straight to the values that it wants. It only saves time, so a chunk does without one if it
// would be large, and loses it if memory is short.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "engine/base/accountant.h"
#include "engine/base/buffer.h"

namespace qe {

class MemberIndex {
 public:
  // An object is one entry with the two halves of its offset, and then one for each member. Its
  // members' offsets count from its own.
  struct Entry {
    static constexpr uint16_t kObject = UINT16_MAX;

    uint16_t key;  // Its number among the keys of this chunk, or kObject.
    uint16_t begin;
    uint16_t end;

    size_t object_offset() const { return size_t{begin} << 16 | end; }
  };

  // For a chunk of so many bytes.
  explicit MemberIndex(size_t bytes);

  // Offsets are those in the chunk.
  void AddObject(size_t offset) {
    object_ = offset;
    Add(Entry::kObject, offset >> 16, offset & UINT16_MAX);
  }
  void AddMember(size_t key, size_t begin, size_t end) {
    if (key >= Entry::kObject) capacity_ = 0;
    Add(key, begin - object_, end - object_);
  }

  // Call this at the end. Returns false if something did not fit, and the index is of no use.
  bool Finish();
  std::span<const Entry> entries() const { return {entries_.as<Entry>(), size_}; }

 private:
  void Add(size_t key, size_t begin, size_t end) {
    if ((begin | end) > UINT16_MAX) capacity_ = 0;
    if (size_ < capacity_) {
      entries_.as<Entry>()[size_] = {static_cast<uint16_t>(key), static_cast<uint16_t>(begin),
                                     static_cast<uint16_t>(end)};
    }
    ++size_;
  }

  size_t capacity_;
  size_t size_ = 0;
  size_t object_ = 0;
  Buffer entries_;
};

class CachedMemberIndex final : public Evictable {
 public:
  // The current statement's accountant may evict it from now on.
  static std::shared_ptr<const CachedMemberIndex> Of(MemberIndex index);

  // Null once it has been evicted.
  std::shared_ptr<const MemberIndex> Find() const;

 private:
  void Evict(SpillSpace& disk) override;

  mutable std::mutex mutex_;
  std::shared_ptr<const MemberIndex> index_;
};

}  // namespace qe
