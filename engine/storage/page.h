// Rows that an operator or a result holds, in pieces that go to disk when memory is short.
//
// Whoever reads a page need not know where it is. It comes back with the same values, bit for bit.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/storage/flat_column.h"

namespace qe {

class Page;
using PagePtr = std::shared_ptr<Page>;

// Threads may read a page at once.
class Page final : public Evictable {
 public:
  // The current statement's accountant may evict it from now on. `first_keys` are values of its
  // first row that stay in memory, for a merge to plan by.
  static PagePtr Of(ColumnarBatch rows, std::vector<Value> first_keys = {});

  size_t rows() const { return rows_; }
  // What the values fill when they are in memory.
  size_t bytes() const { return bytes_; }
  bool HasNulls(size_t column) const { return has_nulls_[column]; }
  const std::vector<Value>& first_keys() const { return first_keys_; }

  // A page on disk stays there, and is read anew for each call.
  std::shared_ptr<const ColumnarBatch> Read() const;
  // For the page's last reader. Nothing that Read returned may still be in use.
  ColumnarBatch Take();
  // Sends it to disk now, whether or not memory is short.
  void Spill();

 private:
  void Evict(SpillSpace& disk) override;
  ColumnarBatch Load() const;

  size_t rows_ = 0;
  size_t bytes_ = 0;
  std::vector<bool> has_nulls_;
  std::vector<Value> first_keys_;
  Charge description_;  // For this object, which stays in memory.
  mutable std::mutex mutex_;
  std::shared_ptr<ColumnarBatch> in_memory_;
  std::unique_ptr<SpillSpace::Extent> on_disk_;
};

// Rows in order.
class Pages {
 public:
  explicit Pages(std::vector<Representation> arrays = {}) : arrays_(std::move(arrays)) {}

  // How each column is held.
  const std::vector<Representation>& arrays() const { return arrays_; }
  const std::vector<PagePtr>& list() const { return list_; }
  size_t rows() const { return ends_.empty() ? 0 : ends_.back(); }
  size_t bytes() const { return bytes_; }
  // The number of rows before a page.
  size_t BeginOf(size_t page) const { return page == 0 ? 0 : ends_[page - 1]; }

  size_t PageOf(size_t row) const;

  void Add(PagePtr page);
  void Add(const Pages& later);
  // Copies rows [begin, end).
  ColumnarBatch Slice(size_t begin, size_t end) const;

 private:
  std::vector<Representation> arrays_;
  std::vector<PagePtr> list_;
  std::vector<size_t> ends_;
  size_t bytes_ = 0;
};

}  // namespace qe
