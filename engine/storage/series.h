// The series that PromQL reads. A set is immutable, so a query keeps its snapshot.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/base/source.h"
#include "engine/catalog/series_schema.h"
#include "engine/types/labels.h"
#include "engine/types/sample.h"

namespace qe {

class SeriesSet {
 public:
  struct Stored {
    Labels labels;
    // Series that were scraped together have the same times, and then share one array.
    std::span<const int64_t> times;
    std::vector<double> values;
    bool has_markers;
    bool has_start_times;
  };

  // No two of the series may have the same labels.
  explicit SeriesSet(std::vector<TimeSeries> series = {});
  SeriesSet(const SeriesSet&) = delete;
  SeriesSet& operator=(const SeriesSet&) = delete;

  const SeriesSchemaPtr& schema() const { return schema_; }
  // The series are in the order of their labels.
  const std::vector<Stored>& series() const { return series_; }
  // The indexes of the series that have this label, rising.
  std::span<const uint32_t> Having(Label label) const;

 private:
  Charge held_;
  SeriesSchemaPtr schema_;
  std::vector<Stored> series_;
  std::vector<std::vector<int64_t>> times_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<uint32_t>> postings_;
};

using SeriesSetPtr = std::shared_ptr<const SeriesSet>;

// Throws an `unsupported` error for a selected sample that qe cannot compute with.
void RefuseIfUnsupported(const SeriesSet::Stored& series, double value, Span selector);

}  // namespace qe
