#include "engine/vectorized/join/key_filtering.h"

#include <algorithm>

namespace qe::vectorized {
namespace {

// Whether so many keys may well rule out much of the target, or else cost little beside its scan.
bool IsWorthFiltering(size_t keys, const KeyTarget& target) {
  constexpr double kMostKeys = 0.75;
  constexpr size_t kScannedPerKey = 32;
  const Scan& scan = std::get<physical::Scan>(target.scan->method);
  const TableStatistics& statistics = *scan.table->statistics;
  return keys * kScannedPerKey < statistics.rows ||
         static_cast<double>(keys) <
             kMostKeys * statistics.columns[scan.ordinals[target.column]].distinct;
}

}  // namespace

KeyFiltering::KeyFiltering(const PhysicalOperator& join, size_t side, const PagedRows& other,
                           Execution& execution)
    : execution_(execution), others_(execution.key_filters.size()) {
  if (!execution.may_skip_rows()) return;
  const Pages& pages = other.pages;
  for (const KeyTarget& target : KeyTargetsOf(join, side)) {
    const size_t array = other.columns.size() + target.key;
    const auto has_nulls = [&](const PagePtr& page) { return page->HasNulls(array); };
    const bool wants_nulls = HashJoinOf(join)->keys.nulls_match[target.key] &&
                             std::ranges::any_of(pages.list(), has_nulls);
    if (wants_nulls || pages.arrays()[array] != Representation::kInt64 ||
        !execution.settings.Takes(FastPath::kKeyFilter, IsWorthFiltering(pages.rows(), target))) {
      continue;
    }
    const auto filter = filters_.try_emplace(target.key, pages, array, execution.threads()).first;
    execution.key_filters.emplace_back(target, &filter->second);
  }
}

}  // namespace qe::vectorized
