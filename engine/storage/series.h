// Series that are held in memory. A set is immutable, so a query keeps its snapshot.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/storage/series_storage.h"

namespace qe {

class SeriesSet final : public SeriesStorage {
 public:
  // No two of the series may have the same labels.
  explicit SeriesSet(std::vector<TimeSeries> series = {});

  const SeriesSchemaPtr& schema() const override { return schema_; }
  std::vector<StoredSeriesPtr> Select(std::span<const promql::Matcher> matchers, TimeSpan span,
                                      ThreadPool& pool) const override;
  std::vector<Labels> SelectLabels(std::span<const promql::Matcher> matchers,
                                   TimeSpan span) const override;

 private:
  std::vector<StoredSeriesPtr> Matching(std::span<const promql::Matcher> matchers,
                                        TimeSpan span) const;

  Charge held_;
  SeriesSchemaPtr schema_;
  std::vector<StoredSeriesPtr> series_;  // In the order of their labels.
  // For each label, the indexes of the series that have it, rising.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<uint32_t>> postings_;
};

using SeriesSetPtr = std::shared_ptr<const SeriesSet>;

// Gives each histogram that is no gauge the hint that follows from the sample before it, as
// Prometheus does when it stores them.
void SettleResetHints(TimeSeries& series);

}  // namespace qe
