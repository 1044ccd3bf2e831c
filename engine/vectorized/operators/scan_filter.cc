#include "engine/vectorized/operators/scan_filter.h"

#include "engine/base/simd.h"
#include "engine/types/decimal.h"
#include "engine/vectorized/key_filter.h"

namespace qe::vectorized {
namespace {

// A key filter that lets more pass costs more than it saves.
constexpr double kMostPassing = 0.6;

Range Intersection(Range a, Range b) { return {std::max(a.min, b.min), std::min(a.max, b.max)}; }

// The 64-bit integers x for which `x op constant` holds, where x has `scale` fraction digits.
std::optional<Range> RangeWhere(CompareOp op, int scale, const ScalarExpr& constant) {
  const Value* literal = constant.AsLiteral();
  const int missing_digits = scale - constant.type().scale;
  if (literal == nullptr || literal->is_null() || !kInt64Range.Contains(literal->integer()) ||
      missing_digits < 0 || missing_digits > 18) {
    return std::nullopt;
  }
  const Int128 value = literal->integer() * PowerOfTen(missing_digits);
  switch (op) {
    case CompareOp::kEqual: return Range{value, value};
    case CompareOp::kLess: return Range{INT64_MIN, value - 1};
    case CompareOp::kLessEqual: return Range{INT64_MIN, value};
    case CompareOp::kGreater: return Range{value + 1, INT64_MAX};
    case CompareOp::kGreaterEqual: return Range{value, INT64_MAX};
    case CompareOp::kNotEqual: break;
  }
  return std::nullopt;
}

// One unsigned comparison tests both ends, on as many values at once as their width allows.
template <typename Code>
void ClearOutside(const Code* codes, Code low, Code high, size_t rows, uint8_t* mask) {
  WithSimd([=, width = static_cast<Code>(high - low)] {
    for (size_t row = 0; row < rows; ++row)
      mask[row] &= static_cast<Code>(codes[row] - low) <= width;
  });
}

// `range` lies within the column's.
void ClearOutside(const StoredColumn& column, Range range, size_t begin, const Batch& batch,
                  uint8_t* mask) {
  const size_t rows = batch.rows();
  if (column.has_codes()) {
    column.WithCodes([&]<typename Code>(Code* codes) {
      ClearOutside<Code>(codes + begin, range.min - column.base(), range.max - column.base(), rows,
                         mask);
    });
  } else {
    const void* values = column.Read(Representation::kInt64, begin, nullptr, rows, batch.arena());
    ClearOutside<uint64_t>(static_cast<const uint64_t*>(values), range.min, range.max, rows, mask);
  }
  if (column.nulls() != nullptr) ClearOutside<uint8_t>(column.nulls() + begin, 0, 0, rows, mask);
}

}  // namespace

ScanFilter::ScanFilter(const PhysicalOperator& scan, const Execution& execution)
    : scan_(std::get<Scan>(scan.method)), settings_(execution.settings) {
  for (const auto& [target, filter] : execution.key_filters) {
    if (target.scan != &scan) continue;
    const size_t ordinal = scan_.ordinals[target.column];
    key_bounds_.push_back({ordinal, filter->range()});
    const double passing = static_cast<double>(filter->distinct_keys()) /
                           std::max(scan_.table->statistics->columns[ordinal].distinct, 1.0);
    if (settings_.Takes(FastPath::kKeyFilterOnRows, passing <= kMostPassing))
      keys_.push_back({ordinal, filter, passing});
  }
  std::ranges::stable_sort(keys_, {}, &Keys::passing);
}

bool ScanFilter::Take(const ScalarExpr& conjunct) {
  const auto* compare = conjunct.As<expr::Compare>();
  if (compare == nullptr) return false;
  const size_t side = conjunct.arg(0).AsColumn() != nullptr ? 0 : 1;
  const Column* column = conjunct.arg(side).AsColumn();
  if (column == nullptr) return false;
  const size_t ordinal =
      scan_.ordinals[std::ranges::find(scan_.columns, *column) - scan_.columns.begin()];
  if (RepresentationOf(column->type(), scan_.table->statistics->columns[ordinal].range) !=
      Representation::kInt64) {
    return false;
  }
  const std::optional<Range> range = RangeWhere(side == 0 ? compare->op : Mirrored(compare->op),
                                                column->type().scale, conjunct.arg(1 - side));
  if (!range) return false;
  if (const auto same = std::ranges::find(bounds_, ordinal, &Bounds::ordinal);
      same != bounds_.end()) {
    same->range = Intersection(same->range, *range);
  } else {
    bounds_.push_back({ordinal, *range});
  }
  return true;
}

bool ScanFilter::RulesOut(const Segment& segment) const {
  const auto misses = [&](const Bounds& bounds) {
    const Range shared =
        Intersection(bounds.range, segment.columns[bounds.ordinal].summary().range());
    return shared.min > shared.max;
  };
  return settings_.Notes(FastPath::kSegmentSkipped, std::ranges::any_of(bounds_, misses) ||
                                                        std::ranges::any_of(key_bounds_, misses));
}

Selection ScanFilter::Passing(const Segment& segment, size_t begin, const Batch& batch) const {
  Arena& arena = batch.arena();
  uint8_t* mask = nullptr;
  for (const auto& [ordinal, range] : bounds_) {
    const StoredColumn& column = segment.columns[ordinal];
    if (range.Contains(column.summary().range()) && column.nulls() == nullptr) continue;
    settings_.Notes(FastPath::kScanOnCodes, column.has_codes());
    if (mask == nullptr) mask = arena.Filled<uint8_t>(batch.rows(), 1);
    ClearOutside(column, Intersection(range, column.summary().range()), begin, batch, mask);
  }
  Selection rows =
      mask == nullptr ? Selection{nullptr, batch.rows()} : SelectMarked(mask, batch.rows(), arena);
  for (const Keys& keys : keys_) {
    if (rows.count > 0)
      rows = keys.filter->Passing(segment.columns[keys.ordinal], begin, rows, arena);
  }
  return rows;
}

}  // namespace qe::vectorized
