#include "engine/storage/column_summary.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/storage/element_hash.h"

namespace qe {

ColumnSummary::ColumnSummary(Representation held_as, const void* values, const uint8_t* nulls,
                             size_t rows)
    : rows_(rows) {
  Dispatch(held_as, [&]<typename T>() { Summarize(static_cast<const T*>(values), nulls); });
}

template <typename T>
void ColumnSummary::Summarize(const T* values, const uint8_t* nulls) {
  using Measure = std::conditional_t<std::is_same_v<T, Int128>, Int128, int64_t>;
  Measure min = 0;
  Measure max = 0;
  size_t present = 0;
  bool rising = IntegerElement<T>;
  for (size_t row = 0, rows = rows_; row < rows; ++row) {
    if (nulls != nullptr && nulls[row] != 0) continue;
    const T& value = values[row];
    Measure measure = 0;
    if constexpr (IntegerElement<T>) measure = value;
    if constexpr (std::is_same_v<T, StringRef>) measure = value.size();
    if (present++ == 0) {
      min = max = measure;
    } else {
      rising &= measure > max;
      min = std::min(min, measure);
      max = std::max(max, measure);
    }
    const uint64_t hash = HashElement(value);
    uint8_t& longest = registers_[hash >> (64 - kRegisterBits)];
    // A store each time would make the rows of one value wait for each other.
    if (const int zeros = std::countr_zero(hash); zeros >= longest) longest = zeros + 1;
  }
  nulls_ = rows_ - present;
  rising_ = rising;
  if (present > 0) range_ = Range{min, max};
}

void ColumnSummary::Extend(const ColumnSummary& next) {
  rows_ += next.rows_;
  nulls_ += next.nulls_;
  rising_ &= next.rising_ && (!range_ || !next.range_ || range_->max < next.range_->min);
  if (next.range_) range_ = range_ ? range_->Hull(*next.range_) : next.range_;
  for (size_t i = 0; i < registers_.size(); ++i) {
    registers_[i] = std::max(registers_[i], next.registers_[i]);
  }
}

double ColumnSummary::EstimateDistinct() const {
  const auto size = static_cast<double>(registers_.size());
  const auto empty = static_cast<double>(std::ranges::count(registers_, 0));
  double inverses = 0;
  for (const uint8_t zeros : registers_) inverses += 1 / static_cast<double>(UInt128{1} << zeros);
  const double estimate = 0.7213 / (1 + 1.079 / size) * size * size / inverses;
  // Few values are better told by how many registers they left empty.
  return std::round(estimate <= 2.5 * size && empty > 0 ? size * std::log(size / empty) : estimate);
}

ColumnBounds ColumnSummary::Bounds(DataType type) const {
  if (!range_ || !IsHeldAsInteger(type)) return {nulls_};
  return {nulls_, Value::Integer(range_->min), Value::Integer(range_->max)};
}

ColumnStatistics ColumnSummary::Statistics() const {
  const auto present = static_cast<double>(rows_ - nulls_);
  const bool unique = rising_ && nulls_ == 0;
  return {nulls_, range(), unique, unique ? present : std::min(present, EstimateDistinct())};
}

}  // namespace qe
