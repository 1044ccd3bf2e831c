// The series that rules see: the input, and laid over it what the rules have written so far.
//
// A query shares the written series as they are, so it costs no copy. A series is copied only if it
// is in both layers, or if the query reaches input that it must not see.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/accountant.h"
#include "engine/storage/series_storage.h"

namespace qe::alerting {

class GrowingSeries {
 public:
  // `input`, unless it is null, is the input's series with these labels.
  explicit GrowingSeries(Labels labels, StoredSeriesPtr input = nullptr);

  // As in Prometheus, the first value for a time stays, and any other is dropped. Returns false
  // if that lost a different value.
  bool Add(int64_t time, double value);
  StoredSeriesPtr stored() const { return series_; }

 private:
  std::shared_ptr<std::vector<int64_t>> times_;
  std::shared_ptr<StoredSeries> series_;
  StoredSeriesPtr input_;
  Charge held_;
};

// Unlike other storages it changes, so nothing may be written while a query runs.
class RecordedSeries final : public SeriesStorage {
 public:
  explicit RecordedSeries(SeriesStoragePtr input) : input_(std::move(input)) {}

  // Input after this time has not been scraped yet, so queries do not see it.
  void set_now(int64_t time) { now_ = time; }
  // Gives the name of the rule that would have written a series, or "" if there is none.
  using WriterOf = std::function<std::string_view(const Labels&)>;
  // Hides the input's series that have a writer, from `time` on.
  void ReplaceInput(int64_t time, WriterOf writer_of);
  // Says that a rule has written its first results. Its replaced series that are not among them go
  // stale then, or they would linger for as long as the lookback.
  void MarkFirstWrite(const std::string& rule, int64_t time) { first_writes_[rule] = time; }
  // Adds the series if it is new. The reference stays valid.
  GrowingSeries& SeriesWith(const Labels& labels);

  // A schema guides only estimates here, so the input's will do.
  const SeriesSchemaPtr& schema() const override { return input_->schema(); }
  std::vector<StoredSeriesPtr> Select(std::span<const promql::Matcher> matchers, TimeSpan span,
                                      ThreadPool& pool) const override;
  std::vector<Labels> SelectLabels(std::span<const promql::Matcher> matchers,
                                   TimeSpan span) const override;

 private:
  std::vector<StoredSeriesPtr> SelectWritten(std::span<const promql::Matcher> matchers,
                                             TimeSpan span) const;
  // When a replaced series goes stale, unless the rules have carried it on in `written`.
  std::optional<int64_t> StaleAt(std::string_view writer, const StoredSeries& written) const;

  SeriesStoragePtr input_;
  int64_t now_ = INT64_MAX;
  int64_t replaced_from_ = INT64_MAX;
  WriterOf writer_of_ = [](const Labels&) { return std::string_view(); };
  std::map<std::string, int64_t, std::less<>> first_writes_;                     // By rule.
  std::map<std::string, std::map<Labels, GrowingSeries>, std::less<>> written_;  // By metric.
};

}  // namespace qe::alerting
