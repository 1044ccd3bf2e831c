// Copies vectors into pages, on one thread.
#pragma once

#include <span>
#include <vector>

#include "engine/storage/page.h"
#include "engine/vectorized/vector.h"

namespace qe::vectorized {

struct PageLayout {
  std::vector<Representation> arrays;
  size_t page_bytes;
  bool spills_at_once;
  std::vector<size_t> key_arrays;  // For Page::first_keys.
};

class PageWriter {
 public:
  // `layout` must outlive this.
  explicit PageWriter(const PageLayout& layout) : layout_(&layout) {}

  // The number of rows since the last call of Take.
  size_t rows() const { return sealed_rows_ + open_.rows; }
  // There is a vector for each array.
  void Append(std::span<const Vector> vectors, size_t begin, size_t count);
  // Ends the open page, and hands over all that were written since the last call.
  Pages Take();

 private:
  void Seal();

  const PageLayout* layout_;
  std::vector<PagePtr> sealed_;
  size_t sealed_rows_ = 0;
  size_t last_page_rows_ = 0;
  ColumnarBatch open_;
  size_t open_bytes_ = 0;
};

}  // namespace qe::vectorized
