#include "engine/vectorized/operators/scan_filter.h"

#include <limits>
#include <numeric>

#include "engine/base/simd.h"
#include "engine/physical/pruning.h"
#include "engine/types/decimal.h"
#include "engine/vectorized/key_filter.h"

namespace qe::vectorized {
namespace {

// A key filter that lets more pass costs more than it saves.
constexpr double kMostPassing = 0.6;
// One that lets fewer pass goes before the ranges, which otherwise cost less for each row.
constexpr double kFewPassing = 0.02;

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

void ClearOutside(const ScanFilter::ColumnRange& test, SplitReader& reader, const Batch& batch,
                  uint8_t* mask, VectorSettings settings) {
  const size_t rows = batch.rows();
  const std::optional<NarrowIntegers> narrow = reader.Narrow(test.ordinal);
  const uint8_t* nulls = nullptr;
  Range range = Intersection(test.range, kInt64Range);
  if (settings.Notes(FastPath::kScanOnCodes, narrow.has_value())) {
    narrow->WithOffsets([&]<typename Offset>(const Offset* offsets) {
      range = Intersection({range.min - narrow->base, range.max - narrow->base},
                           {0, std::numeric_limits<Offset>::max()});
      ClearOutside<Offset>(offsets, range.min, range.max, rows, mask);
    });
    nulls = narrow->nulls;
  } else {
    const ColumnValues read =
        reader.Values(test.ordinal, Representation::kInt64, {nullptr, rows}, batch.arena());
    ClearOutside<uint64_t>(static_cast<const uint64_t*>(read.values), range.min, range.max, rows,
                           mask);
    nulls = read.nulls;
  }
  if (range.min > range.max) std::fill_n(mask, rows, 0);
  if (nulls != nullptr) ClearOutside<uint8_t>(nulls, 0, 0, rows, mask);
}

// Whether so few rows are marked that it pays to decode a column at those alone.
bool AreFew(const uint8_t* mask, size_t rows) {
  return WithSimd([=] { return std::accumulate(mask, mask + rows, uint32_t{0}); }) <= rows / 4;
}

Selection Within(const ScanFilter::ColumnRange& test, SplitReader& reader, Selection rows,
                 Arena& arena) {
  const Range range = Intersection(test.range, kInt64Range);
  if (rows.count == 0 || range.min > range.max) return {rows.rows, 0};
  const ColumnValues read = reader.Values(test.ordinal, Representation::kInt64, rows, arena);
  auto* mask = arena.Filled<uint8_t>(rows.count, 1);
  ClearOutside<uint64_t>(static_cast<const uint64_t*>(read.values), range.min, range.max,
                         rows.count, mask);
  if (read.nulls != nullptr) ClearOutside<uint8_t>(read.nulls, 0, 0, rows.count, mask);
  return Composed(rows, SelectMarked(mask, rows.count, arena), arena);
}

Range RangeWithin(const ColumnBounds& bounds) {
  return bounds.min.is_null() ? kInt64Range : Range{bounds.min.integer(), bounds.max.integer()};
}

}  // namespace

ScanFilter::ScanFilter(const PhysicalOperator& scan, const Execution& execution)
    : scan_(std::get<physical::Scan>(scan.method)),
      settings_(execution.settings),
      may_skip_rows_(execution.may_skip_rows()) {
  for (const auto& [target, filter] : execution.key_filters) {
    if (target.scan != &scan) continue;
    const size_t ordinal = scan_.ordinals[target.column];
    key_ranges_.push_back({ordinal, filter->range()});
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
  if (const auto same = std::ranges::find(ranges_, ordinal, &ColumnRange::ordinal);
      same != ranges_.end()) {
    same->range = Intersection(same->range, *range);
  } else {
    ranges_.push_back({ordinal, *range});
  }
  return true;
}

bool ScanFilter::RulesOut(const TableSource& source, size_t split) const {
  if (!may_skip_rows_) return false;
  const auto bounds_of = [&](size_t ordinal) { return source.BoundsOf(split, ordinal); };
  const auto is_never_true = [&](const ScalarExpr& conjunct) {
    return qe::RulesOut(conjunct, scan_, {source.RowsIn(split), bounds_of});
  };
  const auto misses = [&](const ColumnRange& keys) {
    const Range shared = Intersection(keys.range, RangeWithin(bounds_of(keys.ordinal)));
    return shared.min > shared.max;
  };
  return settings_.Notes(
      FastPath::kSegmentSkipped,
      std::ranges::any_of(scan_.prunes, is_never_true) || std::ranges::any_of(key_ranges_, misses));
}

ScanFilter::Ranges ScanFilter::RangesToTest(const TableSource& source, size_t split) const {
  Ranges open = ranges_;
  std::erase_if(open, [&](const ColumnRange& test) {
    const ColumnBounds bounds = source.BoundsOf(split, test.ordinal);
    return bounds.nulls == 0 && test.range.Contains(RangeWithin(bounds));
  });
  return open;
}

Selection ScanFilter::Passing(const Ranges& ranges, SplitReader& reader, const Batch& batch) const {
  Arena& arena = batch.arena();
  Selection rows{nullptr, batch.rows()};
  auto keys = keys_.begin();
  auto test = ranges.begin();
  if (keys != keys_.end() && keys->passing < kFewPassing) {
    rows = keys->filter->Passing(reader, keys->ordinal, rows, arena);
    ++keys;
  } else if (!ranges.empty()) {
    auto* mask = arena.Filled<uint8_t>(batch.rows(), 1);
    do {
      ClearOutside(*test++, reader, batch, mask, settings_);
    } while (test != ranges.end() && (reader.Narrow(test->ordinal) || !AreFew(mask, batch.rows())));
    rows = SelectMarked(mask, batch.rows(), arena);
  }
  for (; test != ranges.end(); ++test) rows = Within(*test, reader, rows, arena);
  for (; keys != keys_.end() && rows.count > 0; ++keys)
    rows = keys->filter->Passing(reader, keys->ordinal, rows, arena);
  return rows;
}

}  // namespace qe::vectorized
