// Room on disk for bytes that do not fit in memory.
//
// The files have no name and only their owner may read them. So no other user sees the rows, and
// the system frees the space however the process ends.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/budget.h"

namespace qe {

// All methods are thread-safe, and throw Stopped if the disk fails or is full. It must be owned by
// a shared_ptr.
class SpillSpace : public std::enable_shared_from_this<SpillSpace> {
  struct File;
  struct Slot {
    File* file = nullptr;
    size_t offset = 0;
    size_t capacity = 0;
  };

 public:
  // Some bytes on disk. Their place is reused once this is destroyed.
  class Extent {
   public:
    Extent(std::shared_ptr<SpillSpace> space, size_t size);
    ~Extent() { space_->Release(slot_); }
    Extent(const Extent&) = delete;
    Extent& operator=(const Extent&) = delete;

    size_t size() const { return size_; }
    // Fills size() bytes.
    void ReadInto(char* bytes) const;

   private:
    friend class SpillSpace;

    std::shared_ptr<SpillSpace> space_;
    size_t size_;
    Slot slot_;
  };

  // Nothing is created until the first write.
  explicit SpillSpace(Budget budget) : budget_(std::move(budget)) {}
  ~SpillSpace();
  SpillSpace(const SpillSpace&) = delete;
  SpillSpace& operator=(const SpillSpace&) = delete;

  std::unique_ptr<Extent> Write(std::string_view bytes);
  // The files' total size.
  size_t size() const;

 private:
  // The system lets one thread at a time write to a file, so there is one for each thread that
  // writes at once.
  struct File {
    int descriptor;
    // After a fork, two processes have the file, and both may read what is in it. So from then on
    // neither writes to it or shortens it.
    uint64_t forks_before;
    bool is_being_written = false;
    size_t end = 0;
    size_t extents = 0;
    std::multimap<size_t, size_t> free;  // Offsets, by capacity.
  };

  // The slot's file is reserved for the caller until EndWrite.
  Slot BeginWrite(size_t bytes);
  void EndWrite(File& file);
  void Release(const Slot& slot) noexcept;
  File& IdleFile();
  [[noreturn]] void FailOnDisk(int error_number) const;

  const Budget budget_;
  mutable std::mutex mutex_;
  std::string folder_;
  std::deque<File> files_;
  size_t size_ = 0;
  size_t limit_ = 0;
};

}  // namespace qe
