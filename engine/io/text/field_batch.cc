#include "engine/io/text/field_batch.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/base/watch.h"

namespace qe {
namespace {

size_t BatchRowsFor(size_t fields) {
  constexpr size_t kFieldsInCache = 4096;
  constexpr size_t kFewestRows = 16;
  return std::clamp(kFieldsInCache / std::max<size_t>(fields, 1), kFewestRows,
                    FieldBatcher::kMostRows);
}

}  // namespace

FieldBatcher::FieldBatcher(std::span<const size_t> fields, std::string_view window)
    : fields_(fields),
      window_(window),
      capacity_(BatchRowsFor(fields.size())),
      storage_(fields.size() * capacity_) {
  for (size_t i = 0; i < fields.size(); ++i) columns_.push_back(EndOf(i));
}

void FieldBatcher::Add(TextRow row) {
  for (size_t i = 0; i < fields_.size(); ++i) {
    std::string_view& text = (*EndOf(i) = row[fields_[i]]).text;
    const std::less<const char*> is_before;
    if (text.empty() || (!is_before(text.data(), window_.data()) &&
                         is_before(text.data(), window_.data() + window_.size())))
      continue;
    char* copy = Allocate(text.size());
    text = {copy, text.copy(copy, text.size())};
  }
  ++rows_;
}

void FieldBatcher::Flush(double share_read, VisitBatch visit) {
  if (rows_ == 0) return;
  Checkpoint();
  const Arena copies = std::exchange(copies_, {});
  flushed_rows_ += rows_;
  const double rest = static_cast<double>(flushed_rows_) * (1 / std::min(share_read, 1.0) - 1);
  // An array that is a little too short would double.
  constexpr double kMargin = 1.1;
  visit({std::exchange(rows_, 0), flushed_rows_ + static_cast<size_t>(rest * kMargin), columns_});
}

}  // namespace qe
